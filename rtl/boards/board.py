"""What a board declares, and the part of a build that is the same for all."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

from ...model.engine.declaration import AnyGeometry
from ...model.engine.link import DEFAULT_BAUD, FEWEST_CLOCKS_A_BIT, check_baud
from ...model.engines import ENGINES
from ...model.errors import EngineError, InputError, require_whole
from ...model.hand.geometry import HAND
from ...model.support.outputs import make_folder, writing

SLOWEST_MHZ, FASTEST_MHZ = 10, 400

Report = Callable[[str], None]  # told of each step as it begins


class Size(NamedTuple):
    blocks: int
    mhz: int


class Built(NamedTuple):
    """Where the tools are missing, only `mhz` is known."""

    mhz: float  # what the PLL gives
    fmax: float | None = None
    used: Mapping[str, int] = {}
    bitstream: Path | None = None


@dataclass(frozen=True)
class Board(ABC):
    name: str
    sizes: Mapping[str, Size]  # for each kind of geometry. The first is the board's default

    bitstream: ClassVar[str]  # its path in the build's folder

    @property
    @abstractmethod
    def rating(self) -> Mapping[str, int]:
        """How much the chip has of each resource."""

    @abstractmethod
    def least_use(self, geometry: AnyGeometry) -> Mapping[str, int]:
        """Of some resources, no more than the design will take."""

    @abstractmethod
    def load(self, bitstream: Path) -> None:
        """Configure the chip, until its power goes."""

    @abstractmethod
    def _build(
        self, geometry: AnyGeometry, mhz: int, baud: int, folder: Path, report: Report
    ) -> Built:
        """Run the tools. `build` has checked the arguments."""

    def geometry(
        self,
        core: str | None = None,
        blocks: int | None = None,
        lanes: int | None = None,
        engine: str | None = None,
    ) -> AnyGeometry:
        """With this board's defaults for whatever is not given."""
        declared = ENGINES[engine or HAND.name]
        if declared is HAND:
            core = core or next(iter(self.sizes))
        size = self._size(declared.geometry(core, None, lanes))
        return declared.geometry(core, size.blocks if blocks is None else blocks, lanes)

    def build(
        self,
        geometry: AnyGeometry,
        folder: Path,
        mhz: int | None = None,
        baud: int = DEFAULT_BAUD,
        report: Report = lambda step: None,
    ) -> Built:
        """Afterwards `folder` holds a bitstream that meets its clock, or none."""
        mhz = self._size(geometry).mhz if mhz is None else mhz
        require_whole("the clock in MHz", mhz, SLOWEST_MHZ, FASTEST_MHZ)
        check_baud(baud)
        if mhz * 1e6 <= FEWEST_CLOCKS_A_BIT * baud:
            raise InputError(
                f"{baud:,} baud needs a clock of over {FEWEST_CLOCKS_A_BIT * baud / 1e6:g} MHz: "
                "raise --mhz or lower --baud"
            )
        bitstream = folder / self.bitstream
        with writing(folder):
            if bitstream.exists():  # it must not pass for this build's, and may have taken an hour
                bitstream.replace(f"{bitstream}.previous")
            if shortage := self._shortage(self.least_use(geometry)):
                raise InputError(
                    f"{geometry} cannot fit {self.name}: it needs at least {shortage}. "
                    f"{self._fewer_blocks(geometry)}"
                )
            make_folder(folder)
            try:
                return self._build(geometry, mhz, baud, folder, report)
            except BaseException:
                bitstream.unlink(missing_ok=True)  # half written, or written before it was timed
                raise

    def _size(self, geometry: AnyGeometry) -> Size:
        if geometry.kind not in self.sizes:
            raise InputError(f"{self.name} declares no size for `{geometry.kind}`: add one to it")
        return self.sizes[geometry.kind]

    def _shortage(self, used: Mapping[str, int]) -> str:
        return ", and ".join(
            f"{count:,} {resource}, of {self.rating[resource]:,}"
            for resource, count in used.items()
            if count > self.rating[resource]
        )

    def _fewer_blocks(self, geometry: AnyGeometry) -> str:
        fewer = (geometry.resized(blocks) for blocks in range(geometry.blocks - 1, 0, -1))
        most = next((each.blocks for each in fewer if not self._shortage(self.least_use(each))), 1)
        default = self._size(geometry).blocks
        return f"Lower --blocks to {most} or fewer; the default is {default}"

    def _does_not_fit(self, geometry: AnyGeometry, cause: str) -> EngineError:
        return EngineError(
            f"{geometry} does not fit {self.name}: {cause}. {self._fewer_blocks(geometry)}"
        )

    def _too_slow(self, mhz: float, fmax: float, log: Path) -> EngineError:
        return EngineError(
            f"the design misses its clock: it runs at {fmax:g} MHz, not {mhz:.4g}. "
            f"Lower --mhz to under {int(fmax)}, or lower --blocks. The slowest path is in {log}"
        )
