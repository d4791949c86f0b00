"""The Verilog compiled by Verilator, against the model, through the driver."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holecard.hps import Driver, ModelBus
from holecard.model import Geometry, Query
from holecard.model.hand import registers as reg
from holecard.rtl import VerilatorBus
from tb.harness import scenarios
from tb.harness.marks import long
from tb.harness.queries import VARIED
from tb.harness.random_queries import queries

pytestmark = pytest.mark.slow


def both(bus, query, games, seed=1):
    rtl = Driver(bus)
    model = Driver(ModelBus(rtl.geometry))
    return rtl.odds(query, games, seed).counts, model.odds(query, games, seed).counts


@pytest.mark.parametrize("name", VARIED)
def test_every_rule(small_engine, name):
    rtl, model = both(small_engine, VARIED[name], 30_000)
    assert rtl == model


def test_random_queries(small_engine):
    @settings(max_examples=150)
    @given(queries(), st.integers(0, 2**64 - 1))
    def check(query, seed):
        rtl, model = both(small_engine, query, 900, seed)
        assert rtl == model

    check()


@pytest.mark.parametrize("core", ["fsm", long("pipelined")])
def test_work_is_split_where_a_lanes_counter_would_overflow(core):
    query = Query.parse("A,K", "10")
    rtl, model = both(VerilatorBus(Geometry.of(core, 1, 1)), query, reg.MAX_GAMES_PER_LANE + 5)
    assert rtl == model
    assert rtl.games == 1_048_580


def test_refusals(small_engine):
    scenarios.refusals(small_engine)


def test_a_run_stopped_at_any_moment_leaves_the_next_correct(small_engine):
    scenarios.restarts(small_engine, [*range(0, 700), *range(1480, 1640), 2500])


def test_original_host_program_runs_after_our_driver(small_engine):
    scenarios.check_query(small_engine, Query.parse("A,K", "6", decks=8, h17=True, action="double"))
    scenarios.original_host(small_engine, scenarios.ORIGINAL_RUNS * 10)


def test_a_closed_bus_refuses(small_engine):
    with small_engine as bus:
        assert bus.read_block(reg.PIO.address(reg.BLOCKS.word), 1) == [9]
    with pytest.raises(ValueError, match="closed"):
        bus.wait(1)
