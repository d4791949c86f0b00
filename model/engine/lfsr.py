"""The random words of a block: L'Ecuyer's LFSR113, seeded through MurmurHash3's finaliser."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

WORD = 0xFFFFFFFF

State = tuple[int, ...]


class Lfsr(NamedTuple):
    """A shift register with feedback x^degree + x^tap + 1 that moves `stride` bits a step."""

    degree: int
    tap: int
    stride: int

    def step(self, z: int) -> int:
        feedback = (((z << self.tap) & WORD) ^ z) >> (self.degree - self.stride)
        kept = z >> (32 - self.degree) << (32 - self.degree)
        return ((kept << self.stride) & WORD) ^ feedback


# P. L'Ecuyer, "Tables of maximally equidistributed combined LFSR generators", 1999.
LFSRS = (Lfsr(31, 6, 18), Lfsr(29, 2, 2), Lfsr(28, 13, 7), Lfsr(25, 3, 13))
SEEDS_PER_BLOCK = len(LFSRS)

# A bank is filled through its feedback inputs, which takes as long as the slowest LFSR needs.
SEEDING_STEPS = 32 // min(lfsr.stride for lfsr in LFSRS)

GOLDEN_RATIO = 0x9E3779B9
MIX_FACTORS = (0x85EBCA6B, 0xC2B2AE35)
MIX_SHIFTS = (16, 13, 16)


def salt(word: int, position: int) -> int:
    return (word + GOLDEN_RATIO * (position + 1)) & WORD


def mix(word: int, position: int) -> int:
    """A valid, well-spread seed from any word of the seed SRAM and its index there."""
    h = salt(word, position)
    for shift, factor in zip(MIX_SHIFTS, MIX_FACTORS, strict=False):
        h = ((h ^ h >> shift) * factor) & WORD
    # The top bit keeps every LFSR out of its all-zero state.
    return (h ^ h >> MIX_SHIFTS[-1]) | 1 << 31


def step(state: State) -> State:
    return tuple(lfsr.step(z) for lfsr, z in zip(LFSRS, state, strict=True))


def first_state(seed_words: Sequence[int], bank: int, mixed: bool = True) -> State:
    """A bank's state when play begins. Mixing takes multipliers, and random words need none."""
    positions = range(bank * SEEDS_PER_BLOCK, (bank + 1) * SEEDS_PER_BLOCK)
    state = tuple((mix if mixed else salt)(seed_words[at], at) | 1 << 31 for at in positions)
    for _ in range(SEEDING_STEPS):
        state = step(state)
    return state


def words(state: State) -> Iterator[int]:
    while True:
        yield state[0] ^ state[1] ^ state[2] ^ state[3]
        state = step(state)
