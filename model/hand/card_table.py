"""The card memory's contents, which let a game draw without replacement and without writing.

Every card has an ordinal among the cards of its rank. Once a game has drawn n cards of a rank,
it rejects that rank's ordinals below n. Cards of one rank are interchangeable, so what is left
is exactly the rest of the shoe.
"""

from typing import NamedTuple

from ..cards import RANKS, Shoe

ADDRESS_BITS = 10
TABLE_SIZE = 1 << ADDRESS_BITS
ORDINAL_BITS = 5
MAX_ORDINAL = (1 << ORDINAL_BITS) - 1

# Bits that hold how many of each rank, aces first, a game has drawn before its last card.
DRAWN_BITS = (5, 5, 4, 3, 3, 3, 3, 2, 2, 2)


class Entry(NamedTuple):
    rank: int
    ordinal: int


EMPTY = Entry(0, 0)


def card_table(shoe: Shoe) -> list[Entry]:
    """The shoe in rank order, as many whole times as fit, and then empty entries."""
    once = [
        Entry(rank, min(ordinal, MAX_ORDINAL))
        for rank, count in zip(RANKS, shoe, strict=True)
        for ordinal in range(count)
    ]
    copies, spare = divmod(TABLE_SIZE, len(once))
    return once * copies + [EMPTY] * spare
