"""`make calibrate`: are the errors as large as the intervals say, and no larger?

Each check is a figure, what it should be, and its standard error. It must lie within 4 of those.
"""

import math
import random
import sys
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from holecard.hps import Driver, ModelBus
from holecard.model import Action, Geometry, InputError, Query, exact_odds
from holecard.model.cards import RANKS, shoe_without
from holecard.model.hand.geometry import CORES
from holecard.model.statistics import Z95

TOLERANCE = 4
GAMES = 100_000
HEADLINE = Query.parse("10,3", "7")
UNDER_A_TEN = Query.parse("A,4", "10", decks=1)


class Check(NamedTuple):
    name: str
    figure: float
    expected: float
    standard_error: float

    @property
    def distance(self):
        return (self.figure - self.expected) / self.standard_error


def random_query(rng):
    """A hand from a shuffled shoe, of which anything from none to most has been seen."""
    while True:
        shoe = shoe_without(rng.randint(1, 8))
        cards = [rank for rank in RANKS for _ in range(shoe[rank - 1])]
        rng.shuffle(cards)
        size = rng.choice([2, 2, 3, 4])
        hand, upcard, left = cards[:size], cards[size], cards[size + 1 :]
        left = left[: rng.randint(15, len(left))]
        try:
            return Query(
                *(tuple(hand), upcard, tuple(left.count(rank) for rank in RANKS)),
                h17=rng.random() < 0.5,
                peek=rng.random() < 0.7,
                action=rng.choice(list(Action)),
                stand_hard=rng.choice([None, None, rng.randint(12, 19)]),
                stand_soft=rng.choice([None, None, rng.randint(14, 21)]),
            )
        except InputError:
            continue


def trials(query, odds):
    return odds.games - query.peek * odds.counts.dealer_blackjacks


def z_score(got, chance, count):
    return (got - chance) / math.sqrt(chance * (1 - chance) / count)


def standard_normal(name, scores):
    n, ordered = len(scores), sorted(map(NormalDist().cdf, scores))
    gap = max(max(p - i / n, (i + 1) / n - p) for i, p in enumerate(ordered))
    yield Check(f"{name}: mean of {n:,} errors", fmean(scores), 0, n**-0.5)
    yield Check(f"{name}: their variance", variance(scores), 1, (2 / n) ** 0.5)
    # The mean and standard deviation of Kolmogorov's distribution.
    yield Check(f"{name}: Kolmogorov-Smirnov distance", gap * n**0.5, 0.8687, 0.2603)


def across_queries(driver, count):
    """Errors against the exact solver, in standard errors, and how often intervals hold it."""
    rng = random.Random(driver.geometry.core)
    scores = {"win": [], "tie": [], "ev": []}
    covered = {name: [] for name in scores}
    for seed in range(count):
        query = random_query(rng)
        exact, odds = exact_odds(query), driver.odds(query, GAMES, seed)
        for name in scores:
            truth, (low, high) = getattr(exact, name), odds.ci95[name]
            chance = exact.win if name == "ev" else truth
            if not 0.002 < chance < 0.998:  # too rare for a normal curve
                continue
            covered[name].append(low <= truth <= high)
            scores[name].append(
                (odds.ev - truth) / ((high - low) / 2 / Z95)
                if name == "ev"
                else z_score(getattr(odds, name), truth, trials(query, odds))
            )
    for name, hits in covered.items():
        yield from standard_normal(name, scores[name])
        error = math.sqrt(0.95 * 0.05 / len(hits))
        yield Check(f"{name}: coverage of the 95% interval", fmean(hits), 0.95, error)


def across_seeds(driver, count):
    """Lanes that moved together would spread the results more widely than a binomial."""
    for label, query, games in ("long", HEADLINE, GAMES), ("short", UNDER_A_TEN, 1000):
        chance = exact_odds(query).win
        results = (driver.odds(query, games, seed) for seed in range(count))
        scores = [z_score(odds.win, chance, trials(query, odds)) for odds in results]
        name = f"{count:,} seeds, {label} runs: variance over binomial"
        yield Check(name, variance(scores), 1, (2 / count) ** 0.5)


def one_long_run(driver, games):
    exact, odds = exact_odds(HEADLINE), driver.odds(HEADLINE, games, seed=1)
    figures = {"win": (odds.win, exact.win), "tie": (odds.tie, exact.tie)}
    figures |= {f"next card {c}": (odds.next_card[c], p) for c, p in exact.next_card.items()}
    for name, (got, chance) in figures.items():
        error = math.sqrt(chance * (1 - chance) / odds.games)
        yield Check(f"{games:,} games: {name}", got, chance, error)


def main():
    worst = 0
    for core in CORES:
        driver = Driver(ModelBus(Geometry.of(core)))
        print(f"\n{driver.geometry!s:52}{'Figure':>10}{'Expected':>10}  Standard errors")
        for study, size in (across_queries, 1500), (across_seeds, 1000), (one_long_run, 10**10):
            for check in study(driver, size):
                figures = f"{check.figure:10.6f}{check.expected:10.6f}{check.distance:+8.2f}"
                print(f"{check.name:52}{figures}", flush=True)
                worst = max(worst, abs(check.distance))
    print(f"\nThe furthest is {worst:.2f} standard errors off; the limit is {TOLERANCE}.")
    return 0 if worst < TOLERANCE else 1


if __name__ == "__main__":
    sys.exit(main())
