import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holecard.model import Geometry
from holecard.model.engine import plan
from holecard.model.hand import reference
from holecard.model.hand.compiled import twin
from holecard.model.hand.geometry import CORES
from holecard.model.hand.job import Job
from tb.harness.queries import VARIED
from tb.harness.random_queries import queries

pytestmark = pytest.mark.parametrize("core", CORES)


@pytest.mark.parametrize("name", VARIED)
def test_equals_the_reference_under_every_rule(core, name):
    geometry, job = Geometry.of(core, 3), Job.for_query(VARIED[name], 300)
    seeds = plan.seed_words(1, 0, geometry)
    assert twin.play(job, seeds, geometry) == reference.play(job, seeds, geometry)


@pytest.mark.slow
@settings(max_examples=150)
@given(queries(), st.integers(1, 20), st.integers(1, 20), st.integers(0, 99), st.integers(1, 3))
def test_equals_the_reference_on_random_queries(core, query, blocks, games, seed, threads):
    geometry, job = Geometry.of(core, blocks), Job.for_query(query, games)
    seeds = plan.seed_words(seed, 0, geometry)
    assert twin.play(job, seeds, geometry, threads) == reference.play(job, seeds, geometry)
