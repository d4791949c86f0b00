"""The exact worth of standing, hitting and doubling, for every hand of a tree.

Arrays are [hand, case], where a case is an upcard and a shoe. When the dealer peeks, a value
counts only the deals without a blackjack, and is not divided by their chance. Such values add
up as if the hole card were dealt last, which is how the peek is allowed for exactly.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from ...model.cards import ACE, RANKS, TEN, Hand
from ..rules import Rules
from .dealer import FINAL_TOTALS, Floats, Indices, final_totals

Flags = NDArray[np.bool_]

FORBIDDEN = -1e3  # the worth of a move that the rules do not allow

_BLACKJACK_CARD = {ACE: TEN, TEN: ACE}

# The matrices here are small. BLAS threads gain nothing, and on a busy machine cost tenfold.
on_one_thread = ThreadpoolController().wrap(limits=1, user_api="blas")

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


class Values:
    @on_one_thread
    def __init__(self, tree: HandTree, upcards: Sequence[int], shoes: Floats, rules: Rules) -> None:
        """`shoes` is [rank, case], without the upcard and the tree's starting hand."""
        self.tree = tree
        # A hand that the shoe cannot supply gets values too, but no chance of being reached.
        left = np.maximum(shoes - tree.drawn[:, :, None], 0)
        size = np.maximum(left.sum(axis=1), 1)
        self.chances: Floats = left / size[:, None]  # [hand, next card, case]

        gives_blackjack = np.array(
            [[rank == _BLACKJACK_CARD.get(upcard) for upcard in upcards] for rank in RANKS], float
        )
        self.blackjack: Floats = np.einsum("hrc,rc->hc", self.chances, gives_blackjack)

        wins = np.sign(tree.total[:, None] - np.array(FINAL_TOTALS)).astype(float)
        wins[:, -1] = 1  # the dealer's bust
        self.stand: Floats = np.empty(size.shape)
        for upcard in set(upcards):
            cases = np.flatnonzero(np.array(upcards) == upcard)
            unseen = left[:, :, cases].transpose(1, 2, 0).reshape(len(RANKS), -1)
            totals = final_totals(upcard, rules.h17, unseen).reshape(-1, len(cases), len(tree))
            self.stand[:, cases] = np.einsum("tch,ht->hc", totals, wins)

        busts = tree.busts.astype(float)
        self._bust: Floats = -np.einsum("hr,hrc->hc", busts, self.chances)
        if rules.hole_card:
            # Leave out the deals in which the card after the bust card is the dealer's blackjack.
            both = -self._bust * size - busts @ gives_blackjack
            self._bust += self.blackjack * both / np.maximum(size - 1, 1)
        else:
            self.stand -= self.blackjack

    def _one_card(self, rows: slice | Indices, worth: Floats) -> Floats:
        """`worth` has one more row than the tree, of zeros, for the cards that bust."""
        drawn = np.einsum("hrc,hrc->hc", self.chances[rows], worth[self.tree.next[rows]])
        value: Floats = drawn + self._bust[rows]
        return value

    def double(self, rows: slice | Indices) -> Floats:
        return 2 * self._one_card(rows, np.pad(self.stand, ((0, 1), (0, 0))))

    def hit(self, stands: Flags | None = None) -> Floats:
        """One card, and then standing on the hands in `stands`, or else wherever it is best."""
        hit = np.empty_like(self.stand)
        worth = np.zeros((len(self.tree) + 1, hit.shape[1]))
        for rows in reversed(self.tree.levels):
            hit[rows] = self._one_card(rows, worth)
            if stands is None:
                worth[rows] = np.maximum(self.stand[rows], hit[rows])
            else:
                worth[rows] = np.where(stands[rows], self.stand[rows], hit[rows])
        return hit


def surrender_value(blackjack: Floats, upcards: Sequence[int], rules: Rules) -> Floats:
    """On the same scale as `Values`, given the chance of a dealer blackjack by upcard."""
    kinds = np.array([rules.surrender_against(upcard) for upcard in upcards])
    before_peek = -0.5 - 0.5 * (kinds == "late") * blackjack
    return np.where(kinds == "none", FORBIDDEN, before_peek + blackjack * rules.hole_card)


def natural_value(blackjack: Floats, rules: Rules) -> Floats:
    """On the same scale as `Values`, so the push against a blackjack is a lost bet won back."""
    before_peek = rules.blackjack_pays * (1 - blackjack)
    return before_peek + blackjack if rules.hole_card else before_peek
