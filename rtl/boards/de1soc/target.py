"""One build of the engine for the DE1-SoC, as the files around its Verilog describe it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ....model.hand import registers as reg
from ....model.hand.geometry import Geometry
from ...common.shared import ports_of
from ...hand.engine import Engine

CLOCK, RESET = "clk", "rst"


class Port(NamedTuple):
    name: str
    agent: str
    role: str
    is_input: bool
    width: int


@dataclass(frozen=True)
class Target:
    geometry: Geometry
    base: int  # of the registers, from the start of the lightweight bridge
    mhz: int

    def address(self, region: reg.Region) -> int:
        return region.base + (self.base if region == reg.PIO else 0)

    @cached_property
    def ports(self) -> list[Port]:
        """All of the top module's, but for its clock and reset."""
        engine = Engine(self.geometry)
        engine._MustUse__silence = True  # it is only looked at
        ports = []
        for name, is_input, wire in ports_of(engine):
            agent, role = name.split("_")
            ports.append(Port(name, agent, role, is_input, len(wire)))
        return ports

    def __str__(self) -> str:
        return f"{self.geometry}, {self.mhz} MHz, registers at 0x{self.address(reg.PIO):08X}"
