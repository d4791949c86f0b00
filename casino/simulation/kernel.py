"""The compiled loop that deals shoes into the round machine of `machine.py`.

It knows no rule of blackjack: a card costs one look-up. Numba's cache misses an edit
to an imported constant, so everything that it needs is defined here or passed in.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit, uint64
from numpy.typing import NDArray

from ...model.support.compiled import kernel

# What the steps cannot do alone, because it needs a register. `x`, `y` and the links are the
# other columns of `Machine.operations`.
IF_COUNT = 0  # go to link 0 if the true count is x or more, else to link 1
SPLIT = 1  # allow x hands; link 0 starts one; then link 1, or link 2 if every hand is bust
RESPLIT = 2  # split again if there is room, else go to link 0
HAND_DONE = 3  # keep total x and stake y, then start the next hand or the dealer's turn
SETTLE = 4  # pay the kept hands against a dealer's x, and add y half bets

BUST = -1  # as a hand's total: below even a dealer's bust, which is 0

_HOLE = 3  # the hole card's place in a round
_RANDOM_BITS = 21  # for a card, so that one random word serves three
_SHUFFLED_AHEAD = 6  # cards past the cut, about what the last round needs

Word = Any  # an unsigned integer, to Numba: as an index it needs no test for being negative
Cards = NDArray[np.uint32]  # bytes are slower to swap
Integers = NDArray[np.int64]

# The helpers allocate nothing, and counting references to their arrays would slow them.
_helper = njit(error_model="numpy", forceinline=True, _nrt=False)


class Machine(NamedTuple):
    """States are numbered: ends of rounds, then those that await a card, then operations.

    An end also awaits a card, the first of the next round, so the loop never resets the state.
    """

    steps: NDArray[np.uint16]  # [card, state]: the next state
    operations: NDArray[np.int32]  # [operation, column]: its code, x, y and three links
    payoffs: NDArray[np.float64]  # by end, per initial bet
    push: int  # the end that pays nothing; the next one up pays half a bet
    hole_card: bool


class Betting(NamedTuple):
    tags: Integers  # by card, times `scale`
    scale: int
    bets: NDArray[np.float64]  # by true count, with 0 in the middle; the ends hold all beyond


@_helper
def true_count(running: int, unseen: int, scale: int) -> int:
    """Rounded down. No quotient of such small numbers is rounded across a whole number."""
    return int(np.floor(running * 52 / (max(unseen, 1) * scale)))


@_helper
def shuffle(cards: Cards, first: Word, stop: Word, stream: NDArray[np.uint64]) -> None:
    """Fills places `first` to `stop` at random from the cards at `first` and after.

    This is Fisher and Yates's shuffle, with Lemire's unbiased range, on the bits of Chris
    Doty-Humphrey's SFC64. `stream` is its state, as NumPy keeps it.
    """
    a, b, c, counter = stream[0], stream[1], stream[2], stream[3]
    one, width = uint64(1), uint64(_RANDOM_BITS)
    mask = (one << width) - one
    at = uint64(first)
    while at < stop:
        bits = a + b + counter
        a, b = b ^ (b >> uint64(11)), c + (c << uint64(3))
        c, counter = ((c << uint64(24)) | (c >> uint64(40))) + bits, counter + one
        for _ in range(64 // _RANDOM_BITS):
            left = uint64(len(cards)) - at
            scaled = (bits & mask) * left
            if at == stop or (scaled & mask < left and scaled & mask < (mask + one) % left):
                break
            pick = at + (scaled >> width)
            cards[at], cards[pick] = cards[pick], cards[at]
            at, bits = at + one, bits >> width
    stream[0], stream[1], stream[2], stream[3] = a, b, c, counter


@_helper
def _feed(
    steps: NDArray[np.uint16],
    ends: Word,
    tags: Integers,
    cards: Cards,
    stop: Word,
    log: NDArray[np.int32],
    state: Word,
    dealt: Word,
    running: Any,
    entry: Word,
) -> tuple[Word, Word, int, Word]:
    """Deals one card, and more until `stop` are dealt or the machine needs an operation."""
    while True:
        card: Word = cards[dealt]
        dealt += uint64(1)
        running += tags[card]
        state = uint64(steps[card, state])
        if dealt >= stop or state >= uint64(steps.shape[1]):
            return state, dealt, running, entry
        entry = _record(log, entry, ends, state, dealt, running)


@_helper
def _record(
    log: NDArray[np.int32], entry: Word, ends: Word, state: Word, dealt: Word, running: int
) -> Word:
    """Written after every card and kept after a round's last, so that nothing branches on it."""
    log[entry, 0], log[entry, 1], log[entry, 2] = state, dealt, running
    return entry + uint64(state < ends)


@_helper
def _split_step(machine: Machine, row: Word, split: Integers, kept: Integers) -> Any:
    """`split` is the hands allowed, made and finished, and the operation that began it."""
    operations = machine.operations
    code, x, y = operations[row, 0], operations[row, 1], operations[row, 2]
    allowed, made, finished, began = split[0], split[1], split[2], split[3]
    if code == SPLIT:
        split[0], split[1], split[2], split[3] = x, 2, 0, row
        return operations[row, 3]
    if code == RESPLIT:
        split[1] = min(made + 1, allowed)
        return operations[began, 3] if made < allowed else operations[row, 3]
    if code == HAND_DONE:
        kept[finished, 0], kept[finished, 1] = x, y
        split[2] = finished + 1
        if finished + 1 < made:
            return operations[began, 3]
        best = BUST
        for hand in range(made):
            best = max(best, kept[hand, 0])
        return operations[began, 5 if best == BUST else 4]
    half_bets = y
    for hand in range(made):
        half_bets += 2 * kept[hand, 1] * np.sign(kept[hand, 0] - x)
    return machine.push + half_bets


@_helper
def _gather_discards(cards: Cards, first: int, tags: Integers) -> tuple[Word, int]:
    """Moves the cards from `first` on to the front. Returns their number and their count."""
    running = 0
    for at in range(len(cards) - first):
        cards[at], cards[first + at] = cards[first + at], cards[at]
        running += tags[cards[at]]
    return uint64(len(cards) - first), running


@_helper
def _play_shoe(
    machine: Machine,
    betting: Betting,
    cards: Cards,
    stacked: int,
    cut: int,
    stream: NDArray[np.uint64],
    log: NDArray[np.int32],
    split: Integers,
    kept: Integers,
) -> int:
    """Logs each round's end, with the cards dealt and the running count after it, from row 1."""
    steps, operations, tags = machine.steps, machine.operations, betting.tags
    ends, size = uint64(len(machine.payoffs)), uint64(len(cards))
    state, dealt, running, entry = uint64(machine.push), uint64(0), 0, uint64(1)
    shuffled, stop, ran_out = uint64(stacked), uint64(cut), False
    while True:
        if dealt == size:
            # The cards on the table stay, and the round goes on from the discards.
            dealt, running = _gather_discards(cards, log[entry - uint64(1), 1], tags)
            shuffled, stop, ran_out = dealt, uint64(0), True
        if shuffled <= dealt or shuffled < stop:
            ahead = min(max(dealt, stop) + uint64(_SHUFFLED_AHEAD), size)
            shuffle(cards, shuffled, ahead, stream)
            shuffled = ahead

        state, dealt, running, entry = _feed(
            steps, ends, tags, cards, stop, log, state, dealt, running, entry
        )
        while state >= uint64(steps.shape[1]):
            row = state - uint64(steps.shape[1])
            if operations[row, 0] != IF_COUNT:
                state = uint64(_split_step(machine, row, split, kept))
                continue
            seen, unseen = running, np.int64(size - dealt)
            if machine.hole_card:
                first = 0 if ran_out else log[entry - uint64(1), 1]
                seen, unseen = seen - tags[cards[first + _HOLE]], unseen + 1
            reached = true_count(seen, unseen, betting.scale) >= operations[row, 1]
            state = uint64(operations[row, 3 if reached else 4])

        entry = _record(log, entry, ends, state, dealt, running)
        if dealt >= stop and state < ends:
            return int(np.int64(entry) - 1)


@_helper
def _tally_shoe(
    machine: Machine,
    betting: Betting,
    size: int,
    log: NDArray[np.int32],
    rounds: int,
    tally: Integers,
) -> float:
    """Files each round under the count before its first card. Returns what they won."""
    widest, net = len(betting.bets) // 2, 0.0
    for at in range(uint64(rounds)):
        count = true_count(log[at, 2], size - log[at, 1], betting.scale)
        place = uint64(min(max(count, -widest), widest) + widest)
        end = uint64(log[at + uint64(1), 0])
        tally[place, end] += 1
        net += betting.bets[place] * machine.payoffs[end]
    return net


@kernel(nogil=True)
def play_shoes(
    machine: Machine,
    betting: Betting,
    cards: Cards,
    stacked: int,
    cut: int,
    rounds: int,
    stream: NDArray[np.uint64],
) -> tuple[Integers, NDArray[np.float64]]:
    """Plays `rounds`, shuffling `cards` once `cut` of them are dealt and the round is over.

    The first `stacked` cards are dealt as they lie. Returns the rounds by [true count, end], and
    these sums over shoes: 1, net squared, net times rounds, and rounds squared.
    """
    tally = np.zeros((len(betting.bets), len(machine.payoffs)), np.int64)
    sums = np.zeros(4)
    log = np.zeros((len(cards) + 2, 4), np.int32)
    split, kept = np.zeros(4, np.int64), np.zeros((len(cards), 2), np.int64)
    while rounds > 0:
        played = _play_shoe(machine, betting, cards, stacked, cut, stream, log, split, kept)
        played = min(played, rounds)
        net = _tally_shoe(machine, betting, len(cards), log, played, tally)
        rounds -= played
        sums[0] += 1
        sums[1] += net * net
        sums[2] += net * played
        sums[3] += played * played
    return tally, sums
