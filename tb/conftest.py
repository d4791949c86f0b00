import signal
from functools import cache

import pytest
from amaranth._toolchain.yosys import _BuiltinYosys
from hypothesis import HealthCheck, settings

from holecard.model import Geometry
from holecard.model.hand.geometry import CORES
from holecard.rtl import VerilatorBus

pytest.register_assert_rewrite("tb.harness")

# A shell's `&` ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Yosys is started for each module that becomes Verilog, and most designs share most of theirs.
_yosys = cache(_BuiltinYosys.run)
_BuiltinYosys.run = lambda flags, *script, **options: _yosys(tuple(flags), *script, **options)

# The same examples on every run, and no judgement by the clock.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(params=CORES)
def small_engine(request):
    """The real Verilog, with blocks in two rows and a tally leaf that is not full."""
    return VerilatorBus(Geometry.of(request.param, 9))
