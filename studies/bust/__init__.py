"""How often a hand from an infinite deck busts, by the total on which it stands."""

import sys
from collections.abc import Sequence

from ...model.errors import InputError, require_whole
from ...model.support.outputs import Destination, check_plot, write_plot
from ...model.support.work import Progress, choose_seed, stage
from .infinite_deck import STAND_ON_VALUES, BustRate, exact_bust, policy_for

MAX_HANDS_A_RATE = 100_000_000_000


def bust_rate(
    hands: int,
    stand_on_value: int,
    stand_on_soft: bool,
    *,
    seed: int | None = None,
    progress: Progress | None = None,
) -> BustRate:
    """Play `hands` hands. With no seed, one is drawn from the `random` module."""
    hands = require_whole("the number of hands", hands, 1, MAX_HANDS_A_RATE)
    policy, seed = policy_for(stand_on_value, stand_on_soft), choose_seed(seed, from_random=True)
    from .counter import count_busts  # numpy is slow to import

    busts = 0
    for played, busts in count_busts(hands, policy, seed):  # noqa: B007
        if progress:
            progress(played, hands)
    return BustRate(policy.hard, bool(stand_on_soft), hands, seed, busts, exact_bust(policy))


def bust_table(
    hands: int,
    *,
    seed: int | None = None,
    plot: Destination | None = None,
    progress: Progress | None = None,
) -> list[BustRate]:
    """`bust_rate` for every stand-on value, soft and then hard, each from the same seed."""
    if plot is not None:
        check_plot(plot)
    seed = choose_seed(seed, from_random=True)
    rules = [(value, soft) for value in STAND_ON_VALUES for soft in (True, False)]
    rates = [
        bust_rate(hands, *rule, seed=seed, progress=stage(progress, index, len(rules)))
        for index, rule in enumerate(rules)
    ]
    if plot is not None:
        save_plot(rates, plot)
    return rates


def save_plot(rates: Sequence[BustRate], destination: Destination) -> None:
    from .plot import draw  # matplotlib is slow to import

    write_plot(draw(rates), destination)


def main(argv: Sequence[str] | None = None) -> None:
    """Print the bust percentage for three arguments such as 10000 17 soft, or for `sys.argv`."""
    words = sys.argv[1:] if argv is None else argv
    if len(words) != 3:
        raise InputError(
            "give three arguments: the number of hands, the stand-on value, and soft or hard"
        )
    hands, value, mode = map(str, words)
    if mode.lower() not in ("soft", "hard"):
        raise InputError(f"the last argument must be soft or hard, not {mode!r}")
    rate = bust_rate(
        _whole("the number of hands", hands),
        _whole("the stand-on value", value),
        mode.lower() == "soft",
    )
    print(rate.percent)


def _whole(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"{name} must be a whole number, not {text!r}") from None
