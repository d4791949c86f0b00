"""One small bitstream from the real tools, and the netlist that went into it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import serial

from holecard.hps import Driver, SerialBus
from holecard.model import Geometry
from holecard.model.hand import registers as reg
from holecard.rtl.boards import emulator
from holecard.rtl.boards.catalogue import BOARDS
from holecard.rtl.toolchain import synthesis, tools
from tb.harness import scenarios
from tb.harness.cable import Cable
from tb.harness.queries import VARIED

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("bitstream")]

GEOMETRY = Geometry.of("pipelined", 1)  # two lanes share a block RAM, and the third has its own
WAIVED = "PINMISSING", "SPECIFYIGN", "INITIALDLY", "MULTIDRIVEN"  # for Yosys's models of cells


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bitstream") / "my build"
    flags = f"--board ulx3s-12f --blocks 1 --mhz {emulator.MHZ} --json --out".split()
    command = [Path(sys.prefix, "bin/holecard"), "bitstream", *flags, folder]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return folder, json.loads(result.stdout), result.stderr


def test_the_bitstream_is_for_the_part_and_meets_its_clock(built):
    folder, result, progress = built
    assert result["bitstream"] == str(folder / "holecard.bit")
    assert b"LFE5U-12F" in Path(result["bitstream"]).read_bytes()[:100]
    assert (result["blocks"], result["lanes"], result["mhz"]) == (1, 3, emulator.MHZ)
    verdict = (folder / "holecard.tim").read_text().rpartition("Max frequency for clock")[2]
    assert f"{result['fmax']:.2f} MHz (PASS at {emulator.MHZ}.00 MHz)" in verdict
    assert all(step in progress for step in ("Synthesising", "Placing", "Routing: 50%", "Packing"))


def test_what_rules_a_geometry_out_is_true_of_a_build(built):
    used, least = built[1]["used"], BOARDS["ulx3s-12f"].least_use(GEOMETRY)
    assert least["block RAMs"] == used["block RAMs"]
    assert 0.75 * used["LUTs"] < least["LUTs"] <= used["LUTs"]


class FreshBoardBus(SerialBus):
    """The netlist is slow, and a card SRAM that has just been configured holds zeros already."""

    def transfer(self, writes, reads):
        blanks = {(reg.CARDS.address(word), 0) for word in range(reg.CARDS.words)}
        return super().transfer([write for write in writes if write not in blanks], reads)


def netlist_with_models(folder):
    script = [
        "read_json holecard.json; delete t:$scopeinfo; splitnets; opt_clean -purge",
        "chtype -set PAD_IN r:DIR=INPUT; chtype -set PAD_OUT r:DIR=OUTPUT",
        "rename -hide w:* c:*; write_verilog -noattr netlist.v",
        "write_file cells.v +/lattice/common_sim.vh; write_file -a cells.v +/lattice/ccu2c_sim.vh",
    ]
    synthesis.yosys("; ".join(script), folder, "netlist.log")
    wanted = r"^module (?:LUT[24]|CCU2C|TRELLIS_(?:FF|DPR16X4))\b.*?^endmodule\n"
    return "".join(
        [
            "`verilator_config\n",
            *(f"lint_off -rule {rule}\n" for rule in WAIVED),
            "`verilog\n",
            (folder / "netlist.v").read_text(),
            *re.findall(wanted, (folder / "cells.v").read_text(), re.MULTILINE | re.DOTALL),
            tools.render(Path(__file__).with_name("ecp5_cells.v")),
        ]
    )


def test_the_netlist_waits_for_its_pll_and_then_gives_the_models_counts(built, monkeypatch):
    verilog = netlist_with_models(built[0])
    with tools.scratch_folder() as scratch:
        library = emulator.compile_board(Path(scratch), verilog, "board", "-O0")
        board = emulator.SimulatedBoard(library)

    monkeypatch.setattr(serial, "Serial", cable := Cable(board))
    cable("cable", 3_000_000).write(bytes([2, 1, 0, 0, 0, 0]))
    assert cable.read(4) == b""  # the PLL has not locked
    board.step(bytearray(8))
    board.step(bytearray(8))
    query = VARIED["twenty cards"]
    counts = Driver(FreshBoardBus("cable")).odds(query, 900, 1).counts
    assert counts == scenarios.golden_counts(query, 900, 1, GEOMETRY)
