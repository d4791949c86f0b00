import pytest
from hypothesis import HealthCheck, settings

from holecard.model import Geometry
from holecard.model.hand.geometry import CORES
from holecard.rtl import VerilatorBus

pytest.register_assert_rewrite("tb.harness")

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
