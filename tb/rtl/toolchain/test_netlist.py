"""What Yosys makes of one block of each core, for a Cyclone V."""

import re
from pathlib import Path

import pytest

from holecard.model import EngineError, Geometry
from holecard.model.hand.geometry import CORES
from holecard.rtl import engine_verilog
from holecard.rtl.toolchain import synthesis
from holecard.rtl.toolchain.verilog import TOP
from tb.harness.marks import long
from tb.harness.runner import run_bench

pytestmark = pytest.mark.slow

CELL_MODELS = [f"+/intel_alm/common/{cells}_sim.v" for cells in ("alm", "dff", "dsp")]


def with_models(folder):
    """The netlist in `folder`, with its vectors split into bits, which simulate far faster."""
    script = [
        f"read_verilog -lib {' '.join(CELL_MODELS)} +/intel_alm/common/mem_sim.v",
        "read_verilog netlist.v; splitnets; opt_clean -purge; write_verilog -noattr cells.v",
        *(f"write_file -a cells.v {models}" for models in CELL_MODELS),
    ]
    synthesis.yosys("; ".join(script), folder, "cells.log")
    return (folder / "cells.v").read_text() + Path(__file__).with_name("m10k.v").read_text()


def check_structure(verilog, folder):
    (folder / "design.v").write_text(verilog)
    script = (
        f"read_verilog design.v; hierarchy -check -top {TOP}; proc; opt_clean -purge; flatten; "
        "select -assert-none t:$*latch* t:$sr; check -assert"
    )
    synthesis.yosys(script, folder, "check.log")


@pytest.mark.parametrize("core", CORES)
def test_there_is_no_latch_and_no_loop(core, tmp_path):
    check_structure(engine_verilog(Geometry.of(core, 2)), tmp_path)


@pytest.mark.parametrize(
    ("body", "message"),
    [("always @* if (a) q = b;", "selection is not empty"), ("always @* q = a ^ q;", "logic loop")],
)
def test_a_latch_or_a_loop_would_be_found(body, message, tmp_path):
    with pytest.raises(EngineError, match=message):
        check_structure(f"module {TOP}(input a, b, output reg q); {body} endmodule", tmp_path)


@pytest.mark.parametrize("core", [long("fsm"), "pipelined"])
def test_the_netlist_has_block_rams_and_matches_the_reference(core, tmp_path):
    geometry = Geometry.of(core, 1)
    area = synthesis.synthesise(engine_verilog(geometry), tmp_path)
    netlist = (tmp_path / "netlist.v").read_text()

    rams = set(re.findall(r"MISTRAL_M10K #\([^;]*?\n  \) \\(\S+)\.ram\.", netlist))
    sram_bytes = {f"{sram}_sram.byte{byte}" for sram in ("card", "seed") for byte in range(4)}
    assert sram_bytes <= rams
    assert len([name for name in rams if name.startswith("block0.")]) == geometry.lanes
    assert area.mlab_cells == 0

    run_bench(
        "verilator",
        with_models(tmp_path),
        TOP,
        "tb.rtl.toolchain.bench_netlist",
        tmp_path / "bench",
    )
