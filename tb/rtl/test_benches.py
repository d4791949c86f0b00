"""Every cocotb bench, under both simulators."""

from functools import cache

import pytest

from holecard.model import Geometry
from holecard.model.hand.geometry import CORES
from holecard.rtl import engine_verilog
from holecard.rtl.toolchain.verilog import TOP
from tb.harness.runner import SIMULATORS, BenchFailed, run_bench
from tb.harness.units import UNITS

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("simulator", SIMULATORS)]

engine = cache(engine_verilog)


@pytest.mark.parametrize("name", UNITS)
def test_unit(simulator, name, tmp_path):
    UNITS[name].run_bench(simulator, UNITS[name].verilog, tmp_path)


@pytest.mark.parametrize("test", ["every_rule", "refusals", "restarts"])
@pytest.mark.parametrize("core", CORES)
def test_small_engine(simulator, core, test, tmp_path):
    verilog = engine(Geometry.of(core, 2))
    run_bench(simulator, verilog, TOP, "tb.rtl.hand.bench_top", tmp_path, test=test)


def test_original_host_program_on_60_blocks(simulator, tmp_path):
    verilog = engine(Geometry.of())
    run_bench(simulator, verilog, TOP, "tb.rtl.hand.bench_top", tmp_path, test="original_host")


@pytest.mark.parametrize(
    ("bench", "test"),
    [
        ("common.bench_control", "no_such_test"),
        ("no_such_bench", None),
        ("common.bench_lfsr", None),
    ],
)
def test_a_bench_that_runs_nothing_or_fails_is_a_failure(simulator, bench, test, tmp_path):
    with pytest.raises(BenchFailed):
        run_bench(
            simulator, UNITS["control"].verilog, "unit", f"tb.rtl.{bench}", tmp_path, test=test
        )
