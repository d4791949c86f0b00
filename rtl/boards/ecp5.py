"""Any board of amaranth-boards with an ECP5, a UART and three LEDs: its top level and its build."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import NamedTuple

from amaranth import (
    ClockDomain,
    ClockSignal,
    Elaboratable,
    Instance,
    Module,
    ResetSignal,
    Signal,
)
from amaranth.build import Platform
from amaranth.lib import io
from amaranth.lib.cdc import FFSynchronizer

from ...model.engine.declaration import AnyGeometry
from ...model.errors import EngineError
from ...model.hand.geometry import FSM, PIPELINED
from ...model.shoe.geometry import SHOE
from ..toolchain import nextpnr, tools
from ..toolchain.verilog import TOP
from .board import Board, Built, Report
from .design import DESIGN, LEDS, design_verilog

LUTS, RAMS, MULTIPLIERS = "LUTs", "block RAMs", "multipliers"
_CELLS = {LUTS: "TRELLIS_COMB", RAMS: "DP16KD", MULTIPLIERS: "MULT18X18D"}

# Lattice's ratings. nextpnr would fill a 12F as it does a 25F, whose die it has.
_RATINGS = {
    "12F": {LUTS: 12_144, RAMS: 32, MULTIPLIERS: 28},
    "25F": {LUTS: 24_288, RAMS: 56, MULTIPLIERS: 28},
    "45F": {LUTS: 43_848, RAMS: 108, MULTIPLIERS: 72},
    "85F": {LUTS: 83_640, RAMS: 208, MULTIPLIERS: 156},
}

# A little under what builds take: for all blocks together, and then for each block and each lane.
_SHARED_LUTS, _SHARED_RAMS = 3_000, 12
_LEAST_LUTS = {FSM: (0, 340), PIPELINED: (60, 225)}
_SHOE = {LUTS: (1_500, 2_500), RAMS: (7, 16), MULTIPLIERS: (0, 8)}  # shared, and for each block

# All the registers of a tile share one reset, so those with a reset of their own are placed in a
# tile of their own, far from their logic. So a reset of few registers, such as a lane's drawn
# counts, becomes logic. The first step keeps their enables out of that logic.
_FLIP_FLOPS = "dfflegalize -cell $_DFF_P_ 01 -cell $_DFFE_P?_ 01 -cell $_SDFF_P??_ 01"
_FEWER_RESETS = [f"{_FLIP_FLOPS} -cell $_SDFFCE_P???_ 01 -minsrst {fewest}" for fewest in (1, 40)]

_OPTIONS = {
    "emit_src": False,  # so that an edit which leaves the logic alone leaves the placement too
    "verbose": True,
    # One block is synthesised for all, less the outputs that only benches look at.
    "script_after_read": f"hierarchy -top {TOP}; proc; opt_clean -purge; opt_hier; "
    f"setattr -mod -set keep_hierarchy 1 {TOP}_block {TOP}_*_leaf",
    "synth_opts": "-run :map_ffs",
    # The wide multiplexers would cost LUTs.
    "script_after_synth": "; ".join([*_FEWER_RESETS, "synth_ecp5 -nowidelut -run map_ffs:"]),
    "nextpnr_opts": "--seed 1 --placer-heap-timingweight 30 --placer-heap-alpha 0.25",
}


class Pll(NamedTuple):
    """The dividers of an EHXPLLL: one output closes the loop, and another is the clock."""

    input_hz: float
    reference: int
    feedback: int
    output: int

    @classmethod
    def nearest(cls, input_hz: float, wanted_hz: float) -> "Pll":
        """The fastest up to `wanted_hz`, comparing at 10 MHz or more, with a VCO of 400 to 800."""
        dividers = range(1, 129)
        choices = [
            cls(input_hz, reference, feedback, output)
            for reference in range(1, int(input_hz / 10e6) + 1)
            for feedback in dividers
            if 400e6 <= input_hz / reference * feedback <= 800e6
            for output in dividers
        ]
        slow_enough = (pll for pll in choices if pll.hz <= wanted_hz)
        return max(slow_enough, key=lambda pll: (pll.hz, -pll.reference, -abs(pll.vco_hz - 600e6)))

    @property
    def vco_hz(self) -> float:
        return self.input_hz / self.reference * self.feedback

    @property
    def hz(self) -> float:
        return self.vco_hz / self.output

    def instance(self, source: Signal, clock: Signal, locked: Signal) -> Instance:
        loop = Signal()
        return Instance(
            "EHXPLLL",
            # The loop filter's settings are those that Project Trellis's ecppll gives.
            a_ICP_CURRENT="12",
            a_LPF_RESISTOR="8",
            a_MFG_ENABLE_FILTEROPAMP="1",
            a_MFG_GMCREF_SEL="2",
            p_CLKI_DIV=self.reference,
            p_CLKFB_DIV=1,
            p_FEEDBK_PATH="CLKOP",
            p_CLKOP_ENABLE="ENABLED",
            p_CLKOP_DIV=self.feedback,
            p_CLKOP_CPHASE=self.feedback - 1,
            p_CLKOS_ENABLE="ENABLED",
            p_CLKOS_DIV=self.output,
            p_CLKOS_CPHASE=self.output - 1,
            i_RST=0,
            i_STDBY=0,
            i_CLKI=source,
            i_CLKFB=loop,
            o_CLKOP=loop,
            o_CLKOS=clock,
            o_LOCK=locked,
        )


class _Top(Elaboratable):
    """The pins, the PLL, and a reset that lasts until it has locked."""

    def __init__(self, pll: Pll, held_high: Iterable[io.PortLike]) -> None:
        self._pll = pll
        self._held_high = held_high

    def elaborate(self, platform: Platform) -> Module:
        m = Module()

        def pin(direction: str, port: io.PortLike) -> Signal:
            m.submodules += (buffer := io.Buffer(direction, port))
            return getattr(buffer, direction)

        m.domains.sync = sync = ClockDomain()
        locked = Signal()
        source = pin("i", platform.request(platform.default_clk, dir="-"))
        m.submodules.pll = self._pll.instance(source, sync.clk, locked)
        m.submodules.reset = FFSynchronizer(~locked, sync.rst, init=1, stages=3)

        uart = platform.request("uart", dir="-")
        leds = Signal(LEDS.size)
        m.submodules.design = Instance(
            DESIGN,
            i_clk=ClockSignal(),
            i_rst=ResetSignal(),
            i_rx=pin("i", uart.rx),
            o_tx=pin("o", uart.tx),
            o_leds=leds,
        )
        for n, led in enumerate(leds):
            m.d.comb += pin("o", platform.request("led", n, dir="-")).eq(led)
        for port in self._held_high:
            m.d.comb += pin("o", port).eq(1)
        return m


@dataclass(frozen=True)
class Ecp5Board(Board):
    platform: type[Platform]
    loader_name: str  # what openFPGALoader calls the board
    held_high: Callable[[Platform], Iterable[io.PortLike]] = lambda platform: ()

    bitstream = f"{TOP}.bit"

    @property
    def rating(self) -> Mapping[str, int]:
        return _RATINGS[self.platform.device.rpartition("-")[2]]

    def least_use(self, geometry: AnyGeometry) -> Mapping[str, int]:
        if geometry.engine is SHOE:
            return {name: shared + geometry.blocks * each for name, (shared, each) in _SHOE.items()}
        block, lane = _LEAST_LUTS[geometry.kind]
        return {
            LUTS: _SHARED_LUTS + geometry.blocks * block + geometry.total_lanes * lane,
            RAMS: _SHARED_RAMS + geometry.blocks * ceil(geometry.lanes / 2),
        }

    def load(self, bitstream: Path) -> None:
        tools.run(["openFPGALoader", "--board", self.loader_name, bitstream.absolute()])

    def _build(
        self, geometry: AnyGeometry, mhz: int, baud: int, folder: Path, report: Report
    ) -> Built:
        programs = [tools.native_or_yowasp(each) for each in ("yosys", "nextpnr-ecp5", "ecppack")]
        platform = self.platform()
        pll = Pll.nearest(platform.default_clk_frequency, mhz * 1e6)
        report("Writing the design")
        platform.add_file(f"{DESIGN}.v", design_verilog(geometry, "lattice", pll.hz, baud))
        plan = platform.prepare(_Top(pll, self.held_high(platform)), TOP, **_OPTIONS)
        plan.extract(folder)
        commands = json.loads(plan.files[f"build_{TOP}.json"])["commands"]
        synthesise, route, pack = (
            [program, *command[1:]] for program, command in zip(programs, commands, strict=True)
        )
        used: dict[str, int] = {}

        def check_fit(cells: Mapping[str, int]) -> None:
            used.update({resource: cells[cell] for resource, cell in _CELLS.items()})
            if shortage := self._shortage(used):
                raise self._does_not_fit(geometry, f"it needs {shortage}")

        report("Synthesising")
        tools.run(synthesise, folder)
        log, log_file = nextpnr.Log(report, check_fit), folder / f"{TOP}.tim"
        try:
            tools.run(route, folder, log)
        except EngineError:
            if log.fmax is not None and log.fmax < pll.hz / 1e6:
                raise self._too_slow(pll.hz / 1e6, log.fmax, log_file) from None
            if log.gave_up:
                raise self._does_not_fit(geometry, f"nextpnr says: {log.gave_up}") from None
            raise
        report("Packing the bitstream")
        tools.run(pack, folder)
        (folder / f"{TOP}.svf").unlink(missing_ok=True)  # a copy, which a failed build would leave
        return Built(pll.hz / 1e6, log.fmax, used, folder / self.bitstream)
