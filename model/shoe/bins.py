"""The engine's result: rounds, by how they ended and by the count at their bet."""

from typing import NamedTuple

MOST_HANDS = 4
COUNTS = range(-16, 16)  # the others are filed at the ends
BIN_BITS = 20  # in each block


class Outcome(NamedTuple):
    half_bets: int
    natural: bool = False  # what it pays comes on top, so the engine need not know


# From every hand doubled and lost, with the insurance, to every hand doubled and won.
OUTCOMES = (
    *map(Outcome, range(-4 * MOST_HANDS - 1, 4 * MOST_HANDS + 1)),
    Outcome(-1, natural=True),
    Outcome(0, natural=True),
)
BINS = len(OUTCOMES) * len(COUNTS)


def bin_of(outcome: Outcome, count: int) -> int:
    filed = min(max(count, COUNTS[0]), COUNTS[-1])
    return OUTCOMES.index(outcome) * len(COUNTS) + COUNTS.index(filed)


def bin_in_words(number: int) -> str:
    row, column = divmod(number, len(COUNTS))
    if row >= len(OUTCOMES):
        return f"bin {number}, which does not exist"
    half_bets, natural = OUTCOMES[row]
    return f"{'a natural and ' * natural}{half_bets / 2:+g} bets at a count of {COUNTS[column]:+d}"
