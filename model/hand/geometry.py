"""Which core an engine has, and how many of it."""

from dataclasses import dataclass

from ..errors import InputError, require_whole

SEEDS_PER_BLOCK = 4
MAX_BLOCKS = 625  # all that the seed SRAM can seed

FSM, PIPELINED = CORES = ("fsm", "pipelined")  # in the order of the `core` register's values
DEFAULT_BLOCKS = {FSM: 60, PIPELINED: 75}
MAX_LANES = {FSM: 1, PIPELINED: 3}  # a random word holds three addresses


@dataclass(frozen=True)
class Geometry:
    """An engine of `blocks` blocks, each with one LFSR bank and `lanes` games in play."""

    core: str
    blocks: int
    lanes: int

    @classmethod
    def of(cls, core: str = FSM, blocks: int | None = None, lanes: int | None = None) -> "Geometry":
        """A geometry with the core's defaults for whatever is not given."""
        return cls(
            core,
            DEFAULT_BLOCKS.get(core, 0) if blocks is None else blocks,
            MAX_LANES.get(core, 0) if lanes is None else lanes,
        )

    def __post_init__(self) -> None:
        if self.core not in CORES:
            raise InputError(f"unknown core {self.core!r}: use {' or '.join(CORES)}")
        require_whole("the number of blocks", self.blocks, 1, MAX_BLOCKS)
        if self.core == FSM and self.lanes != 1:
            raise InputError(f"the fsm core has one lane a block, not {self.lanes!r}")
        require_whole("the number of lanes", self.lanes, 1, MAX_LANES[self.core])

    @property
    def total_lanes(self) -> int:
        return self.blocks * self.lanes

    @property
    def seed_words(self) -> int:
        return self.blocks * SEEDS_PER_BLOCK

    def __str__(self) -> str:
        lanes = f" of {self.lanes} lanes" * (self.lanes > 1)
        return f"{self.core} core, {self.blocks} block{'s' * (self.blocks > 1)}{lanes}"
