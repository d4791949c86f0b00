"""Plays hands from an infinite deck a batch at a time, by looking up each hand after a card."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ...model.cards import Hand
from ...model.rules import Policy
from .infinite_deck import CARD_RANKS, KING

BATCH = 1 << 16  # small enough to stay in the processor's cache

# A hand is its index here. The highest total is a ten drawn to 20.
_HANDS = [Hand(hard, has_ace) for hard in range(31) for has_ace in (False, True)]
_BUST = np.array([hand.bust for hand in _HANDS])
_AFTER_CARD = np.array(
    [_HANDS.index(hand if hand.hard > 20 else hand.plus(r)) for hand in _HANDS for r in CARD_RANKS],
    np.uint16,
)


def count_busts(hands: int, policy: Policy, seed: int) -> Iterator[tuple[int, int]]:
    """The hands played and the busts among them, after each batch."""
    generator = np.random.default_rng(seed)
    draws = np.array([not policy.stands(hand) for hand in _HANDS])

    def hit(batch: NDArray[np.uint16]) -> NDArray[np.uint16]:
        cards = generator.integers(KING, size=batch.size, dtype=np.uint16)
        return _AFTER_CARD.take(batch * KING + cards)

    busts = 0
    for played in range(0, hands, BATCH):
        size = min(BATCH, hands - played)
        batch = hit(np.full(size, _HANDS.index(Hand()), np.uint16))
        while batch.size:  # the first pass deals the second card, whatever the policy
            batch = hit(batch)
            busts += int(np.count_nonzero(_BUST.take(batch)))
            batch = batch.compress(draws.take(batch))
        yield played + size, busts
