"""An engine's one declaration, from which buses and tools find every part of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Protocol

from .registers import Register, RegisterMap


@dataclass(frozen=True)
class Part:
    """A function or class, as `module:name`, that is imported on use.

    So a declaration can name its twin and its gateware, and still load on a board that has neither
    Numba nor Amaranth.
    """

    path: str

    def load(self) -> Any:
        return resolve_name(self.path)


@dataclass(frozen=True)
class EngineKind:
    name: str
    magic: int  # in its `identity` register
    version: int  # of its register map
    registers: RegisterMap
    longest_run: int  # the most that one lane can be asked to play at once
    geometry: Callable[..., "AnyGeometry"]  # from a core, blocks and lanes, or None for each
    identify: Callable[[Mapping[Register, int]], "AnyGeometry"]  # from its constant registers
    model: Part  # from the settings, the memories and a geometry to a run's results
    gateware: Part  # from a geometry to a component with an Avalon agent for each region


class AnyGeometry(Protocol):
    """One size of one engine."""

    @property
    def engine(self) -> EngineKind: ...

    @property
    def kind(self) -> str:
        """The core's name, or that of an engine without cores. A board has a size for each."""

    @property
    def blocks(self) -> int: ...

    @property
    def lanes(self) -> int: ...

    @property
    def default_mhz(self) -> int:
        """On the DE1-SoC."""

    @property
    def total_lanes(self) -> int: ...

    @property
    def seed_words(self) -> int: ...

    @property
    def constants(self) -> Mapping[Register, int]:
        """What the engine's constant registers read."""

    def resized(self, blocks: int) -> "AnyGeometry": ...

    def as_json(self) -> dict[str, object]: ...
