"""The memory map, from which the gateware, the driver and the docs are all built.

Offsets below 0x200 are those of the original host program (Shankar, He and Pillai, Cornell
ECE 5760, 2024).
"""

from enum import IntEnum
from typing import NamedTuple

from ..cards import ACE, RANK_NAMES, RANKS
from ..rules import MOST_POINTS_OWING_A_CARD
from .geometry import CORES, Geometry


class Region(NamedTuple):
    """One Avalon-MM agent, as the ARM sees it."""

    name: str
    base: int
    words: int

    @property
    def address_bits(self) -> int:
        return (self.words - 1).bit_length()

    def address(self, word: int) -> int:
        return self.base + 4 * word


PIO = Region("pio", 0xFF200000, 256)
CARDS = Region("cards", 0xC4000000, 512)
SEEDS = Region("seeds", 0xC5000000, 2500)
REGIONS = (PIO, CARDS, SEEDS)


def locate(address: int) -> tuple[Region, int]:
    """The agent and the word in it that a physical address selects."""
    for region in REGIONS:
        word, misaligned = divmod(address - region.base, 4)
        if 0 <= word < 1 << region.address_bits and not misaligned:
            return region, word
    raise ValueError(f"{address:#x} is not the address of a word of the engine")


MAGIC = int.from_bytes(b"HOLE", "big")
MAP_VERSION = 1
GAME_COUNTER_BITS = 20
MAX_GAMES_PER_LANE = (1 << GAME_COUNTER_BITS) - 1
ORIGINAL_CARD_WORDS = 260  # the original host writes no card word past these
ACE_WORD = 11
TWO_ACES = 22  # what the original host sends as their total


def card_word(rank: int) -> int:
    return ACE_WORD if rank == ACE else rank


WORD_RANKS = {card_word(rank): rank for rank in RANKS}


class Register(NamedTuple):
    name: str
    offset: int
    meaning: str
    writable: bool = False
    bits: int = 32
    reset: int = 0

    @property
    def word(self) -> int:
        return self.offset // 4


def _setting(name: str, offset: int, bits: int, meaning: str, reset: int = 0) -> Register:
    return Register(name, offset, meaning, True, bits, reset)


PLAYER_INIT_HAND = _setting(
    "player_init_hand", 0x00, 8, "The hand's total: hard 4 to 21, soft 12 to 21, or 22 for two aces"
)
DEALER_TOP = _setting("dealer_top", 0x10, 8, "The upcard: 2 to 10, or 11 for an ace")
INIT_DONE = _setting("init_done", 0x20, 1, "0 stops the run and clears its results; 1 starts one")
NUM_WINS = Register("num_wins", 0x30, "Games won")
NUM_TIES = Register("num_ties", 0x40, "Games pushed")
CARD_COUNTERS = tuple(
    Register(f"card_{name}", offset, f"Games whose first drawn card was {RANK_NAMES[rank]}")
    for rank, name, offset in zip(
        RANKS,
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
        (0x50, 0x70, 0x80, 0x90, 0x100, 0x110, 0x120, 0x130, 0x140, 0x150),
        strict=True,
    )
)
FINISH_SIMULS = Register("finish_simuls", 0x160, "1 when the counts and `error` are final", bits=1)
MEM_START_POINT = _setting("mem_start_point", 0x170, 32, "Index of the first card word in use")

IDENTITY = Register("identity", 0x200, f'0x{MAGIC:08X}, which spells "HOLE"')
VERSION = Register("version", 0x204, f"{MAP_VERSION}, the version of this map")
CORE = Register("core", 0x208, "0 for the `fsm` core, 1 for `pipelined`")
BLOCKS = Register("blocks", 0x20C, "Number of blocks")
LANES = Register("lanes", 0x210, "Lanes in a block")

GAMES_PER_LANE = _setting(
    "games_per_lane", 0x220, 32, f"Games that each lane plays: 1 to {MAX_GAMES_PER_LANE:,}", 100
)
SOFT = _setting("soft", 0x224, 1, "1 if the hand's total counts an ace as 11")
NATURAL = _setting("natural", 0x228, 1, "1 if the hand is a natural; its total must be 21")
FIRST_MOVE = _setting("first_move", 0x22C, 2, "0 by the policy, 1 stand, 2 hit, 3 one card only")
STAND_HARD = _setting("stand_hard", 0x230, 8, "Lowest hard total to stand on; 0 for the default")
STAND_SOFT = _setting("stand_soft", 0x234, 8, "Lowest soft total to stand on; 0 for the default")
H17 = _setting("h17", 0x238, 1, "1 if the dealer hits soft 17")

DEALER_BLACKJACKS = Register("dealer_blackjacks", 0x240, "Games ended by a dealer blackjack")
GAMES_PLAYED = Register("games_played", 0x244, "Games finished so far, on all lanes")
CLOCKS = Register("clocks", 0x248, "Clocks from the start to `finish_simuls`; it saturates")
ERROR = Register("error", 0x24C, "0, or the code of the reason why no game was played", bits=3)

SETTINGS = (
    PLAYER_INIT_HAND,
    DEALER_TOP,
    MEM_START_POINT,
    GAMES_PER_LANE,
    SOFT,
    NATURAL,
    FIRST_MOVE,
    STAND_HARD,
    STAND_SOFT,
    H17,
)
COUNTERS = (GAMES_PLAYED, NUM_WINS, NUM_TIES, DEALER_BLACKJACKS, *CARD_COUNTERS)
RESULTS = (*COUNTERS, FINISH_SIMULS, CLOCKS, ERROR)
CONSTANTS = (IDENTITY, VERSION, CORE, BLOCKS, LANES)
REGISTERS = tuple(sorted((INIT_DONE, *SETTINGS, *RESULTS, *CONSTANTS), key=lambda r: r.offset))


def constants_of(geometry: Geometry) -> dict[Register, int]:
    return {
        IDENTITY: MAGIC,
        VERSION: MAP_VERSION,
        CORE: CORES.index(geometry.core),
        BLOCKS: geometry.blocks,
        LANES: geometry.lanes,
    }


class ErrorCode(IntEnum):
    """Values of the `error` register. Where several apply, it holds the lowest."""

    NONE = 0
    BAD_HAND = 1
    BAD_UPCARD = 2
    BAD_THRESHOLD = 3
    BAD_GAMES = 4
    BAD_CARD = 5
    THIN_SHOE = 6


ERROR_MEANINGS = {
    ErrorCode.BAD_HAND: "no hand has that total with those soft and natural flags",
    ErrorCode.BAD_UPCARD: "the upcard is not 2 to 11",
    ErrorCode.BAD_THRESHOLD: "a total to stand on is over 21",
    ErrorCode.BAD_GAMES: f"the games a lane are not 1 to {MAX_GAMES_PER_LANE:,}",
    ErrorCode.BAD_CARD: "a word of the card SRAM is neither 0 nor 2 to 11",
    ErrorCode.THIN_SHOE: "a game could run out of cards: shoe, hand and upcard add up to "
    f"{MOST_POINTS_OWING_A_CARD} or less, aces as 1",
}
