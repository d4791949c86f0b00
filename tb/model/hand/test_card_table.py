from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holecard.model.cards import RANKS, Hand
from holecard.model.hand.card_table import DRAWN_BITS, MAX_ORDINAL, TABLE_SIZE, card_table
from holecard.model.hand.reference import Deal, Seat
from holecard.model.rules import dealer_policy


@given(st.lists(st.integers(0, 51), min_size=10, max_size=10), st.data())
def test_every_card_left_has_the_same_number_of_addresses(shoe, data):
    shoe[9] += 2
    table, left = card_table(shoe), Counter(dict(zip(RANKS, shoe, strict=True)))
    drawn = data.draw(st.permutations(list(left.elements())))[: min(sum(shoe) - 1, 25)]
    last_of = {entry.rank: address for address, entry in enumerate(table)}
    addresses = iter([*(last_of[rank] for rank in drawn), *range(TABLE_SIZE)])
    deal = Deal(table, addresses)
    assert [deal.draw(Seat.PLAYER) for _ in drawn] == drawn

    left.subtract(drawn)
    accepted = Counter(entry.rank for entry in table if deal.accepts(entry))
    assert len(table) == TABLE_SIZE
    assert accepted == {rank: n * (TABLE_SIZE // sum(shoe)) for rank, n in left.items() if n}


@pytest.mark.parametrize("rank", RANKS)
def test_drawn_counts_are_wide_enough_for_any_game(rank):
    """Search every game for the most cards of a rank that can come before its last card."""

    @cache
    def dealer(hand, h17):
        grown = [(card, hand.plus(card)) for card in RANKS]
        drawing = [(card, new) for card, new in grown if not dealer_policy(h17).stands(new)]
        return max(((card == rank) + dealer(new, h17) for card, new in drawing), default=0)

    most_by_dealer = max(dealer(Hand.of([up]), h17) for up in RANKS for h17 in (False, True))

    @cache
    def player(hand):
        """He may draw at any total. If he busts, only the hole card can be owed, or be out."""
        if hand.bust:
            return 0
        return max(most_by_dealer, *((card == rank) + player(hand.plus(card)) for card in RANKS))

    most = max(player(Hand.of([first, second])) for first in RANKS for second in RANKS)
    assert most <= min(MAX_ORDINAL, (1 << DRAWN_BITS[rank - 1]) - 1)
    assert most.bit_length() == DRAWN_BITS[rank - 1]
