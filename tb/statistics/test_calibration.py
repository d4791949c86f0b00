"""The quick form of `make calibrate`: seeded, and within 4 standard errors."""

import pytest

from holecard.hps import Driver, ModelBus
from holecard.model import Geometry
from holecard.model.engine import plan
from holecard.model.hand.geometry import CORES
from tb.statistics import calibrate

pytestmark = pytest.mark.slow


def outliers(study, geometry, size):
    checks = list(study(Driver(ModelBus(geometry)), size))
    assert checks
    return [check for check in checks if not abs(check.distance) < calibrate.TOLERANCE]


@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize(
    ("study", "size"),
    [
        (calibrate.across_queries, 300),
        (calibrate.across_seeds, 150),
        (calibrate.one_long_run, 2 * 10**8),
    ],
)
def test_calibrated(core, study, size):
    assert outliers(study, Geometry.of(core), size) == []


def test_blocks_that_shared_a_stream_would_be_noticed(monkeypatch):
    def in_pairs(seed, run, geometry, honest=plan.seed_words):
        """Words that the mixer turns into the same seeds for blocks n and n + 30."""
        words = honest(seed, run, geometry)[:120]
        return (*words, *((word - 120 * 0x9E3779B9) % 2**32 for word in words))

    monkeypatch.setattr(plan, "seed_words", in_pairs)
    assert len(outliers(calibrate.across_seeds, Geometry.of("fsm"), 150)) == 2
