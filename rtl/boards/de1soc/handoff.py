"""The files that Quartus, Platform Designer and a C program need, from the templates here."""

from dataclasses import dataclass
from pathlib import Path

from ....model.engine.declaration import AnyGeometry
from ....model.engine.registers import PIO, Region
from ....model.hand import registers as hand
from ....model.rules import Action
from ....model.shoe import bins, strategy
from ....model.shoe import registers as shoe
from ...common.wires import avalon_agent, ports_of
from ...toolchain.synthesis import DEVICE
from ...toolchain.tools import render
from ...toolchain.verilator import waiver_file
from ...toolchain.verilog import TOP, engine_verilog

_FULL_BRIDGE = 0xC0000000
_FILES = """
    holecard_hw.tcl holecard_lock.v holecard_lock_hw.tcl add_holecard.tcl
    holecard.qpf holecard.qsf holecard.sdc holecard.h
"""


@dataclass(frozen=True)
class Target:
    """One build of the engine behind the ARM's bridges."""

    geometry: AnyGeometry
    base: int  # of the registers, from the start of the lightweight bridge
    mhz: int

    def address(self, region: Region) -> int:
        return region.base + (self.base if region == PIO else 0)

    def __str__(self) -> str:
        return f"{self.geometry}, {self.mhz} MHz, registers at 0x{self.address(PIO):08X}"


def companions(target: Target) -> dict[str, str]:
    """The files around the Verilog, by name."""
    engine = target.geometry.engine
    signatures = {region.name: avalon_agent(region) for region in engine.registers.regions}
    values = {
        "target": target,
        "agents": {name: ports_of(each, each.create()) for name, each in signatures.items()},
        "engine": engine,
        "PIO": PIO,
        # For the C header.
        **{"hand": hand, "moves": Action, "shoe": shoe, "strategy": strategy, "bins": bins},
        "DEVICE": DEVICE,
        "FULL_BRIDGE": _FULL_BRIDGE,
    }
    return {name: render(Path(__file__).with_name(name), **values) for name in _FILES.split()}


def handoff_files(target: Target) -> dict[str, str]:
    verilog = {f"{TOP}.v": engine_verilog(target.geometry), f"{TOP}.vlt": waiver_file(f"{TOP}.v")}
    return verilog | companions(target)
