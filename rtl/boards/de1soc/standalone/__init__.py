"""The DE1-SoC as a serial board, without its ARM: a whole Quartus project, and its build."""

import re
from collections.abc import Mapping
from pathlib import Path

from amaranth_boards.de1_soc import DE1SoCPlatform

from .....model.engine.declaration import AnyGeometry
from .....model.errors import EngineError
from .....model.hand.geometry import FSM, PIPELINED, Geometry
from .....model.shoe.geometry import SHOE, ShoeGeometry
from .....model.support.outputs import write_file
from ....toolchain import tools
from ....toolchain.synthesis import DEVICE, DEVICE_ALMS, DEVICE_DSPS, DEVICE_M10KS
from ....toolchain.verilog import TOP, header
from ...board import Board, Built, Report, Size
from ...design import DESIGN, LEDS, design_verilog

ALMS, RAMS, MULTIPLIERS = "ALMs", "block RAMs", "multipliers"

# GPIO 0's pins 8 and 10 lie beside its ground, pin 12.
_RX_PIN, _TX_PIN = "8", "10"

_SHARED_RAMS = 16
_LEAST_ALMS_A_LANE = {FSM: 110, PIPELINED: 75}  # three quarters of the estimate, to be safe
_SHOE = {ALMS: (0, 750), RAMS: (6, 16), MULTIPLIERS: (0, 8)}  # shared, and for each block
_SUMMARY_LINES = {ALMS: r"Logic utilization \(in ALMs\)", RAMS: "Total RAM Blocks"}


def _pins() -> dict[str, str]:
    """The ball of each of the top module's ports."""
    platform = DE1SoCPlatform()
    header = platform.connectors["gpio", 0].mapping
    leds = {f"LEDR[{n}]": platform.lookup("led", n).ios[0].names[0] for n in range(LEDS.size)}
    clock = platform.lookup("clk50").ios[0].names[0]
    return {"CLOCK_50": clock, "UART_RX": header[_RX_PIN], "UART_TX": header[_TX_PIN], **leds}


class _De1Soc(Board):
    bitstream = f"output_files/{TOP}.sof"

    @property
    def rating(self) -> Mapping[str, int]:
        return {ALMS: DEVICE_ALMS, RAMS: DEVICE_M10KS, MULTIPLIERS: 2 * DEVICE_DSPS}

    def least_use(self, geometry: AnyGeometry) -> Mapping[str, int]:
        if geometry.engine is SHOE:
            return {name: shared + geometry.blocks * each for name, (shared, each) in _SHOE.items()}
        lanes = geometry.total_lanes
        return {ALMS: lanes * _LEAST_ALMS_A_LANE[geometry.kind], RAMS: _SHARED_RAMS + lanes}

    def load(self, bitstream: Path) -> None:
        # The FPGA is second in the JTAG chain, after the ARM.
        operation = f"p;{bitstream.name}@2"
        tools.run(["quartus_pgm", "-m", "jtag", "-c", "1", "-o", operation], bitstream.parent)

    def _build(
        self, geometry: AnyGeometry, mhz: int, baud: int, folder: Path, report: Report
    ) -> Built:
        report("Writing the design")
        design = design_verilog(geometry, "intel", mhz * 1e6, baud)
        write_file(folder / f"{DESIGN}.v", header(f"{geometry}, on a serial line.") + design)
        values = {"geometry": geometry, "mhz": mhz, "baud": baud, "pins": _pins(), "DEVICE": DEVICE}
        for name in (f"{TOP}.{suffix}" for suffix in ("v", "qpf", "qsf", "sdc")):
            write_file(folder / name, tools.render(Path(__file__).with_name(name), **values))
        if not tools.present("quartus_sh"):
            return Built(mhz)
        return self._compile(geometry, mhz, folder, report)

    def _compile(self, geometry: AnyGeometry, mhz: int, folder: Path, report: Report) -> Built:
        def follow(line: str) -> None:
            if step := re.match(r"\s*Info: (Running Quartus.*)", line):
                report(step[1].strip())

        def read(name: str) -> str:
            return (reports / name).read_text(encoding="latin-1")

        reports = (folder / self.bitstream).parent
        try:
            tools.run(["quartus_sh", "--flow", "compile", TOP], folder, follow)
        except EngineError as error:
            if "Can't fit design in device" in str(error):
                raise self._does_not_fit(geometry, "Quartus cannot fit it") from None
            raise
        # There is one clock, with a line for each corner.
        rates = re.findall(r"^; [\d.]+ MHz +; ([\d.]+) MHz", read(f"{TOP}.sta.rpt"), re.MULTILINE)
        slacks = re.findall(r"^Slack : (-?[\d.]+)", read(f"{TOP}.sta.summary"), re.MULTILINE)
        if not (rates and slacks):
            raise EngineError(f"Quartus's reports in {reports} do not say whether timing is met")
        used = {
            resource: int(count.replace(",", ""))
            for resource, line in _SUMMARY_LINES.items()
            for count in re.findall(rf"{line} : ([\d,]+)", read(f"{TOP}.fit.summary"))
        }
        fmax = min(map(float, rates))
        if min(map(float, slacks)) < 0:
            raise self._too_slow(mhz, fmax, reports / f"{TOP}.sta.rpt")
        return Built(mhz, fmax, used, folder / self.bitstream)


_WHOLE_CHIP: list[AnyGeometry] = [Geometry.of(PIPELINED), Geometry.of(FSM), ShoeGeometry()]
DE1_SOC = _De1Soc("de1-soc", {g.kind: Size(g.blocks, g.default_mhz) for g in _WHOLE_CHIP})
