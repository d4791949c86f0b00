"""The exact worth of splitting, when each hand's play depends on its own cards alone.

Cards that no decision looks at may as well be dealt last. So a split hand is worth what one
hand is worth, from a shoe that lacks only the pair cards known to have gone to the others. A
second card that is known *not* to be a pair card is "any card" less "a pair card", which makes
the whole split a weighted sum over the number of pair cards removed.
"""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from ...model.cards import RANKS, Hand, Shoe, shoe_points
from ..rules import Rules
from .dealer import Floats
from .values import Flags, Values, tree_from

# With aces as 1: a hand that hit 20 and drew a ten, and a dealer who is owed a card.
_MOST_POINTS_IN_A_HAND = 30
_MOST_POINTS_DRAWING = 16


def split_may_run_out(pair: int, upcard: int, shoe: Shoe, rules: Rules) -> bool:
    """Whether the hands and the dealer might need more than `shoe`, and `Split` does not hold."""
    hands = min(rules.most_hands(pair), 2 + shoe[pair - 1])
    each = pair + 10 if rules.one_card_only(pair) else _MOST_POINTS_IN_A_HAND
    return shoe_points(shoe) + 2 * pair + upcard <= hands * each + _MOST_POINTS_DRAWING


@cache
def _weights(most_hands: int) -> Floats:
    """[kind, pair cards removed]. Kind 0 is a hand with any second card, 1 one that may resplit."""
    weights = np.zeros((2, max(2 * most_hands - 3, 1)))

    def add(kind: int, hands: int, pairs: int, others: int) -> None:
        for more in range(others + 1):
            weights[kind, pairs + more] += hands * (-1) ** more * comb(others, more)

    def deal(pairs: int, others: int) -> None:
        """So far `pairs` second cards were split again, and `others` began a hand."""
        waiting = 2 + pairs - others
        if waiting and 2 + pairs < most_hands:
            deal(pairs + 1, others)
            deal(pairs, others + 1)
            return
        if waiting:
            add(0, waiting, pairs, others)
        if others:
            add(1, others, pairs, others - 1)

    deal(0, 0)
    return weights


class Split:
    """One pair against some upcards. A pair that may be split again always is."""

    def __init__(self, pair: int, upcards: Sequence[int], shoes: Floats, rules: Rules) -> None:
        """`shoes` is [rank, upcard], without the upcard and both cards of the pair."""
        self._pair, self._rules = pair, rules
        self._upcards, self._shoes = upcards, shoes
        self._pair_card = (np.array(RANKS) == pair)[:, None]
        self.tree = tree_from(Hand.of([pair]), 1 if rules.one_card_only(pair) else 21)
        self.two_cards = self.tree.next[0]  # rows, by second card
        self._may_double = np.array(
            [[rules.may_double(Hand.of([pair, rank]), after_split=True)] for rank in RANKS]
        )

        weights = _weights(rules.most_hands(pair))
        self._removals = min(weights.shape[1], int(shoes[pair - 1].max()) + 1)
        removed = np.arange(self._removals)[:, None]
        # The chance that so many given cards are all pair cards, as [removed, upcard].
        next_is_pair = (shoes[pair - 1] - removed).clip(0) / (shoes.sum(axis=0) - removed).clip(1)
        chance = np.vstack([np.ones(len(upcards)), next_is_pair.cumprod(axis=0)[:-1]])
        self._weights = weights[:, : self._removals, None] * chance
        thinned = np.hstack([shoes - count * self._pair_card for count in range(self._removals)])
        self._values = Values(self.tree, [*upcards] * self._removals, thinned, rules)
        self._double = self._values.double(self.two_cards)

    def value(self, stands: Flags, doubles: Flags) -> Floats:
        """By upcard, given where to stand ([hand, upcard]) and double ([second card, upcard])."""
        values, rows = self._values, self.two_cards
        worth = values.stand[rows]
        if not self._rules.one_card_only(self._pair):
            stands = np.tile(stands, self._removals)
            worth = np.where(stands[rows], worth, values.hit(stands)[rows])
            doubles = np.tile(doubles & self._may_double, self._removals)
            worth = np.where(doubles, self._double, worth)
        shares = (values.chances[0] * worth).reshape(len(RANKS), self._removals, -1)
        any_card = shares.sum(axis=0)
        hands = np.stack([any_card, any_card - shares[self._pair - 1]])
        value: Floats = (self._weights * hands).sum(axis=(0, 1))
        return value

    def best_play(self) -> tuple[Flags, Flags]:
        """Each hand plays as is best for the same cards had there been no split: CDZ-."""
        unsplit = Values(self.tree, self._upcards, self._shoes + self._pair_card, self._rules)
        hit, rows = unsplit.hit(), self.two_cards
        doubles = unsplit.double(rows) > np.maximum(unsplit.stand, hit)[rows]
        return unsplit.stand >= hit, doubles

    def best_value(self) -> Floats:
        return self.value(*self.best_play())
