"""Exact odds by enumeration: the judge of the simulation.

It scores hands, applies the policy and removes cards in its own code, so that a mistake in the
simulation cannot also be a mistake here. The hole card is dealt after the player's cards, which
changes no probability because nobody has seen it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..rules import Action
from .odds import Odds, odds_from
from .query import Query

DEALER_RESULTS = ("17", "18", "19", "20", "21", "bust", "blackjack")
_BUST, _BLACKJACK = 5, 6

# Indexed by upcard, aces first.
_STAND_HARD = (17, 13, 13, 12, 12, 12, 17, 17, 17, 17)
_STAND_SOFT = (19, 18, 18, 18, 18, 18, 18, 18, 19, 19)

Cards = tuple[int, ...]


def _score(cards: Cards) -> tuple[int, bool]:
    """The best total, and whether an ace still counts 11 in it."""
    high_aces = cards.count(1)
    total = sum(cards) + 10 * high_aces
    while total > 21 and high_aces:
        total, high_aces = total - 10, high_aces - 1
    return total, high_aces > 0


@cache
def _dealer_hands(upcard: int, h17: bool) -> tuple[NDArray[np.intp], ...]:
    """Every set of cards on which the dealer can stop.

    Returns, a row for each: its count of each rank, the number of orders in which it can be
    drawn, and its index in `DEALER_RESULTS`.
    """
    counts, orders, results = [], [], []
    drawing: Counter[Cards] = Counter({(): 1})
    while drawing:
        grown: Counter[Cards] = Counter()
        for cards, ways in drawing.items():
            total, soft = _score((upcard, *cards))
            if total < 17 or (h17 and soft and total == 17):
                for rank in range(1, 11):
                    grown[tuple(sorted((*cards, rank)))] += ways
                continue
            counts.append([cards.count(rank) for rank in range(1, 11)])
            orders.append(ways)
            results.append(_BLACKJACK if (total, len(cards)) == (21, 1) else min(total - 17, _BUST))
        drawing = grown
    return np.array(counts), np.array(orders), np.array(results)


def dealer_outcomes(upcard: int, shoe: Sequence[int], h17: bool) -> list[float]:
    """The chance of each of `DEALER_RESULTS`, before the peek."""
    counts, orders, results = _dealer_hands(upcard, h17)
    sizes = counts.sum(axis=1)
    # ways[i, k] = n (n - 1) .. (n - k + 1) for each rank's n, and last for the whole shoe's.
    factors = np.array([*shoe, sum(shoe)], float)[:, None] - np.arange(-1, sizes.max())
    factors[:, 0] = 1
    ways = factors.clip(0).cumprod(axis=1)
    chances = orders * ways[np.arange(10), counts].prod(axis=1) / ways[10, sizes].clip(1)
    return [float(p) for p in np.bincount(results, chances, len(DEALER_RESULTS))]


def _without(shoe: Sequence[int], cards: Cards) -> list[int]:
    return [count - cards.count(rank) for rank, count in enumerate(shoe, 1)]


def _hits(query: Query, drawn: Cards) -> bool:
    if not drawn and query.action != Action.BASIC:
        return query.action != Action.STAND
    if query.action == Action.DOUBLE:
        return False
    total, soft = _score((*query.hand, *drawn))
    if soft:
        return total < (query.stand_soft or _STAND_SOFT[query.upcard - 1])
    return total < (query.stand_hard or _STAND_HARD[query.upcard - 1])


def _player_hands(query: Query) -> Iterator[tuple[Cards, float]]:
    """Every set of drawn cards on which the player stops, with its chance."""
    drawing: dict[Cards, float] = {(): 1.0}
    while drawing:
        grown: dict[Cards, float] = defaultdict(float)
        for drawn, chance in drawing.items():
            if not _hits(query, drawn):
                yield drawn, chance
                continue
            left = _without(query.shoe, drawn)
            for rank, count in enumerate(left, 1):
                if count:
                    grown[tuple(sorted((*drawn, rank)))] += chance * count / sum(left)
        drawing = grown


def _blackjack_chance(upcard: int, shoe: Sequence[int]) -> float:
    return shoe[10 - upcard] / sum(shoe) if upcard in (1, 10) else 0.0


def exact_odds(query: Query) -> Odds:
    """The odds that the engine's estimates converge to."""
    wins = ties = losses = 0.0
    for drawn, chance in _player_hands(query):
        total, left = _score((*query.hand, *drawn))[0], _without(query.shoe, drawn)
        if total > 21:
            losses += chance * (1 - _blackjack_chance(query.upcard, left))
            continue
        natural = total == 21 and len(query.hand) + len(drawn) == 2
        dealer = dealer_outcomes(query.upcard, left, query.h17)
        wins += chance * dealer[_BUST]
        for dealer_total, dealer_chance in enumerate(dealer[:_BUST], 17):
            if natural or total > dealer_total:
                wins += chance * dealer_chance
            elif total == dealer_total:
                ties += chance * dealer_chance
            else:
                losses += chance * dealer_chance

    first_cards = [
        count * (1 - _blackjack_chance(query.upcard, _without(query.shoe, (rank,))))
        if count and _hits(query, ())
        else 0.0
        for rank, count in enumerate(query.shoe, 1)
    ]
    blackjack = _blackjack_chance(query.upcard, query.shoe)
    return odds_from(query, wins, ties, losses, blackjack, first_cards)
