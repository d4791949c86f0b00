"""Every hand that can grow from a starting hand without going bust."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...model.cards import ACE, RANKS, Hand

_PLACES = 22 ** np.arange(len(RANKS))  # no hand has 22 cards, so these make a set one number


class HandTree:
    """Hands as sets of drawn cards, fewest cards first. Row 0 is the starting hand."""

    def __init__(self, start: Hand, most_cards: int) -> None:
        ranks = np.array(RANKS)
        drawn = np.zeros((1, len(RANKS)), np.intp)
        for rank in reversed(RANKS):
            room = np.minimum(
                (21 - start.hard - drawn @ ranks) // rank, most_cards - drawn.sum(axis=1)
            )
            rows, copies = np.nonzero(np.arange(22) <= room[:, None])
            drawn = drawn[rows]
            drawn[:, rank - 1] = copies
        drawn = drawn[np.argsort(drawn.sum(axis=1), kind="stable")]

        self.drawn = drawn  # [hand, rank]
        hard = start.hard + drawn @ ranks
        self.soft = (start.has_ace | (drawn[:, ACE - 1] > 0)) & (hard <= 11)
        self.total = hard + 10 * self.soft
        self.busts = hard[:, None] + ranks > 21  # [hand, rank]
        sizes = drawn.sum(axis=1)
        edges = np.searchsorted(sizes, np.arange(sizes[-1] + 2))
        self.levels = [slice(*edge) for edge in pairwise(edges)]  # by number of drawn cards

        # [hand, rank]: the row after that card, or one past the last row if there is none.
        keys = drawn @ _PLACES
        order = np.argsort(keys)
        wanted = keys[:, None] + _PLACES
        found = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
        self.next = np.where(keys[found] == wanted, found, len(keys))

    def __len__(self) -> int:
        return len(self.drawn)


@lru_cache(maxsize=64)
def tree_from(start: Hand, most_cards: int = 21) -> HandTree:
    """A tree depends on no rule and no shoe, so it is safe to keep."""
    return HandTree(start, most_cards)
