"""The dealer's final total, for thousands of shoes at once.

`model.exact` does this for one shoe. Here only the sets of cards on which the dealer must still
draw are listed, a fifth as many as those that stop, and each costs one multiplication a shoe.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.cards import RANKS, Hand
from ...model.rules import dealer_policy

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

FINAL_TOTALS = (17, 18, 19, 20, 21, 22)  # 22 is any bust
_SHOES_AT_ONCE = 512  # small enough to stay in the processor's cache


class _Level(NamedTuple):
    """The sets with one number of cards. Each is an earlier set and one more card."""

    rows: slice
    parents: Indices
    last_cards: Indices  # rows of `_Draws.ranks` and `_Draws.copies`


class _Draws(NamedTuple):
    levels: list[_Level]
    ranks: Indices  # a card's rank less one
    copies: Floats  # how many of that rank were drawn before it
    orders: Floats  # [hand, set]: the orders in which the set can be drawn to make that hand
    stops: Floats  # [final total and rank, hand]: 1 where that card ends the hand on that total
    spent: Floats  # [final total, set]: orders times the set's own cards of those ranks


@cache
def _draws(upcard: int, h17: bool) -> _Draws:
    stands = dealer_policy(h17).stands
    row_of: dict[tuple[int, ...], int] = {(): 0}
    hands, orders, levels = [Hand.of([upcard])], [1], []
    cards: dict[tuple[int, int], int] = {}
    drawing: list[tuple[int, ...]] = [()]

    @cache
    def still_drawing(hand: Hand) -> list[int]:
        return [rank for rank in RANKS if not stands(hand.plus(rank))]

    while drawing:
        grown: Counter[tuple[int, ...]] = Counter()
        parents, last_cards = [], []
        for drawn in drawing:
            row = row_of[drawn]
            for rank in still_drawing(hands[row]):
                more = tuple(sorted((*drawn, rank)))
                if more not in grown:
                    row_of[more] = len(hands)
                    hands.append(hands[row].plus(rank))
                    parents.append(row)
                    last_cards.append(cards.setdefault((rank - 1, drawn.count(rank)), len(cards)))
                grown[more] += orders[row]
        drawing = list(grown)
        if drawing:
            rows = slice(len(orders), len(hands))
            levels.append(_Level(rows, np.array(parents), np.array(last_cards)))
            orders += grown.values()

    kinds = list(dict.fromkeys(hands))
    stops = np.zeros((len(FINAL_TOTALS), len(RANKS), len(kinds)))
    for kind, hand in enumerate(kinds):
        for rank in RANKS:
            total = hand.plus(rank).total
            if stands(hand.plus(rank)) and (kind, total) != (0, 21):  # that one is a blackjack
                stops[FINAL_TOTALS.index(min(total, 22)), rank - 1, kind] = 1
    kind_of = np.array([kinds.index(hand) for hand in hands])
    counts = np.array([[drawn.count(rank) for drawn in row_of] for rank in RANKS])
    ranks, copies = np.array(list(cards)).T
    return _Draws(
        levels,
        ranks,
        copies.astype(float),
        (kind_of == np.arange(len(kinds))[:, None]) * np.array(orders, float),
        stops.reshape(-1, len(kinds)),
        (stops[:, :, kind_of] * counts).sum(axis=1) * orders,
    )


def final_totals(upcard: int, h17: bool, shoes: Floats) -> Floats:
    """The chances of `FINAL_TOTALS`, as [total, shoe], for shoes given as [rank, shoe].

    A blackjack is none of these, so a column falls short of 1 by its chance.
    """
    draws = _draws(upcard, h17)
    starts = range(0, shoes.shape[1], _SHOES_AT_ONCE)
    return np.hstack([_final_totals(draws, shoes[:, at : at + _SHOES_AT_ONCE]) for at in starts])


def _final_totals(draws: _Draws, shoes: Floats) -> Floats:
    size = shoes.sum(axis=0)
    available = shoes[draws.ranks] - draws.copies[:, None]
    # The chance of drawing a set in one given order, and then one given card.
    chances = np.empty((draws.orders.shape[1], shoes.shape[1]))
    chances[0] = 1 / np.maximum(size, 1)
    for drawn, level in enumerate(draws.levels, 1):
        rows = chances[level.rows]
        np.multiply(chances[level.parents], available[level.last_cards], out=rows)
        rows *= 1 / np.maximum(size - drawn, 1)
    by_last_card = (draws.stops @ (draws.orders @ chances)).reshape(-1, *shoes.shape)
    totals: Floats = np.einsum("trs,rs->ts", by_last_card, shoes) - draws.spent @ chances
    return totals
