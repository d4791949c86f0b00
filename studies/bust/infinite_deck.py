"""Hands from an infinite deck, whose cards are 1 for an ace up to 13 for a king."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ...model.cards import TEN, Hand
from ...model.errors import require_bool, require_list, require_whole
from ...model.rules import Policy

KING = 13
CARD_RANKS = tuple(min(card, TEN) for card in range(1, KING + 1))
STAND_ON_VALUES = range(1, 21)


@dataclass(frozen=True)
class BustRate:
    stand_on_value: int
    stand_on_soft: bool
    hands: int
    seed: int
    busts: int
    exact: float

    @property
    def bust(self) -> float:
        return self.busts / self.hands

    @property
    def percent(self) -> float:
        # One division rounds once; 100 * self.bust would print as 28.160000000000004.
        return 100 * self.busts / self.hands


def get_card() -> int:
    """A card from the `random` module, so `random.seed` repeats it."""
    return random.randint(1, KING)


def score(cards: Iterable[int]) -> tuple[int, int]:
    """The best total, and the number of aces that still count 11 in it."""
    hand = Hand.of(ranks_of(cards))
    return hand.total, int(hand.soft)


def stand(stand_on_value: int, stand_on_soft: bool, cards: Iterable[int]) -> bool:
    """Whether to stand. `stand_on_soft` decides only a soft hand of exactly `stand_on_value`."""
    return policy_for(stand_on_value, stand_on_soft).stands(Hand.of(ranks_of(cards)))


def ranks_of(cards: Iterable[int]) -> list[int]:
    cards = require_list("the cards", cards)
    return [CARD_RANKS[require_whole("a card", card, 1, KING) - 1] for card in cards]


def policy_for(stand_on_value: int, stand_on_soft: bool) -> Policy:
    total = require_whole("the stand-on value", stand_on_value, 1, STAND_ON_VALUES[-1])
    return Policy(total, total if require_bool("stand_on_soft", stand_on_soft) else total + 1)


def exact_bust(policy: Policy) -> float:
    """The chance that two cards, played by `policy`, end in a bust."""

    @cache
    def chance(hand: Hand) -> float:
        if policy.stands(hand):
            return float(hand.bust)
        return sum(chance(hand.plus(rank)) for rank in CARD_RANKS) / KING

    deals = [Hand.of((first, second)) for first in CARD_RANKS for second in CARD_RANKS]
    return sum(map(chance, deals)) / len(deals)
