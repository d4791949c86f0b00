"""The rate of return of a strategy, over many trials of a few hands each."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import NamedTuple

from ...model.errors import InputError, require_bool, require_whole
from ...model.support.outputs import Destination, check_plot, write_plot
from ...model.support.work import Progress, choose_seed, seeded, stage
from .hand import STRATEGIES, CardDecks, Strategy, check_bet, check_decks, play_hand, strategy_from

MAX_TRIALS = 10_000_000  # every trial's return is kept
MAX_HANDS_A_STRATEGY = 1_000_000_000  # in all its trials
_HANDS_A_REPORT = 1_000

Strategies = Iterable[Strategy | str] | Mapping[str, Strategy | str]


class Returns(NamedTuple):
    """In percent of the amount wagered."""

    rates_of_return: list[float]  # one a trial
    mean: float
    std: float  # of the population


@dataclass(frozen=True)
class Experiment:
    """What every strategy is put through. Always valid."""

    bet: float
    decks: int
    hands: int
    trials: int
    seed: int | None

    def __post_init__(self) -> None:
        keep = partial(object.__setattr__, self)
        keep("bet", check_bet(self.bet))
        keep("decks", check_decks(self.decks))
        keep("hands", require_whole("the number of hands", self.hands, 1, MAX_HANDS_A_STRATEGY))
        keep("trials", require_whole("the number of trials", self.trials, 1, MAX_TRIALS))
        if self.hands * self.trials > MAX_HANDS_A_STRATEGY:
            raise InputError(
                f"{self.trials:,} trials of {self.hands:,} hands are {self.hands * self.trials:,} "
                f"hands; the limit is {MAX_HANDS_A_STRATEGY:,}"
            )
        if self.seed is not None:
            keep("seed", choose_seed(self.seed))

    def __str__(self) -> str:
        seed = "" if self.seed is None else f", seed {self.seed}"
        return (
            f"{_counted(self.trials, 'trial')} of {_counted(self.hands, 'hand')}; a new shoe of "
            f"{_counted(self.decks, 'deck')} for each trial; bet {self.bet:,.12g}{seed}.\n"
            "A natural pays 3:2; the dealer peeks, and stands on soft 17."
        )


def run_simulation(
    strategy: Strategy | str,
    initial_bet: float = 2.0,
    num_decks: int = 8,
    num_hands: int = 20,
    num_trials: int = 4000,
    show_plot: bool = False,
    *,
    seed: int | None = None,
    plot: Destination | None = None,
    progress: Progress | None = None,
) -> Returns:
    """Each trial's rate of return, their mean and their standard deviation.

    Chance comes from the `random` module. A `seed` seeds it for this call alone.
    """
    experiment = Experiment(initial_bet, num_decks, num_hands, num_trials, seed)
    (returns,) = compare([strategy], experiment, show_plot, plot, progress).values()
    return returns


def run_all_simulations(
    strategies: Strategies = tuple(STRATEGIES),
    initial_bet: float = 2.0,
    num_decks: int = 8,
    num_hands: int = 20,
    num_trials: int = 4000,
    show_plot: bool | None = None,
    *,
    seed: int | None = None,
    plot: Destination | None = None,
    progress: Progress | None = None,
) -> dict[str, Returns]:
    """`run_simulation` for each strategy, by name, each from the same `seed`.

    By default their one graph is shown, unless it goes to the file `plot`.
    """
    experiment = Experiment(initial_bet, num_decks, num_hands, num_trials, seed)
    show = plot is None if show_plot is None else show_plot
    return compare(strategies, experiment, show, plot, progress)


def compare(
    strategies: Strategies,
    experiment: Experiment,
    show_plot: bool = False,
    plot: Destination | None = None,
    progress: Progress | None = None,
) -> dict[str, Returns]:
    named, show_plot = _named(strategies), require_bool("show_plot", show_plot)
    if plot is not None:
        check_plot(plot)
    results = {
        name: _measure(strategy, experiment, stage(progress, index, len(named)))
        for index, (name, strategy) in enumerate(named.items())
    }
    if plot is not None:
        save_plot(results, experiment, plot)
    if show_plot:
        from .plot import show  # matplotlib is slow to import

        show(results, experiment.hands, str(experiment))
    return results


def save_plot(
    results: Mapping[str, Returns], experiment: Experiment, destination: Destination
) -> None:
    from ...model.support.figures import new_figure  # matplotlib is slow to import
    from .plot import draw

    write_plot(draw(new_figure(), results, experiment.hands, str(experiment)), destination)


def _measure(strategy: Strategy, experiment: Experiment, progress: Progress | None) -> Returns:
    rates = []
    with seeded(experiment.seed):
        for trial in range(experiment.trials):
            deck, wagered, received = CardDecks(experiment.decks), 0.0, 0.0
            for played in range(1, experiment.hands + 1):
                bet, returned = play_hand(deck, strategy, experiment.bet)
                wagered, received = wagered + bet, received + returned
                if progress and (played == experiment.hands or played % _HANDS_A_REPORT == 0):
                    done = trial * experiment.hands + played
                    progress(done, experiment.trials * experiment.hands)
            rates.append(100 * (received - wagered) / wagered)
    mean = fmean(rates)
    return Returns(rates, mean, math.sqrt(fmean((rate - mean) ** 2 for rate in rates)))


def _named(strategies: Strategies) -> dict[str, Strategy]:
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        raise InputError(f"the strategies must be a list or a dict, not {strategies!r}")
    if isinstance(strategies, Mapping):
        pairs = [(str(name), strategy_from(strategy)) for name, strategy in strategies.items()]
    else:
        pairs = [(_name_of(strategy), strategy) for strategy in map(strategy_from, strategies)]
    if not pairs:
        raise InputError("give at least one strategy")
    named: dict[str, Strategy] = {}
    for name, strategy in pairs:
        label, copies = name, 1
        while label in named:  # every lambda has the same name
            copies += 1
            label = f"{name} ({copies})"
        named[label] = strategy
    return named


def _name_of(strategy: Strategy) -> str:
    own_name = getattr(strategy, "__name__", type(strategy).__name__)
    return next((name for name, known in STRATEGIES.items() if known is strategy), own_name)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
