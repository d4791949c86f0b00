from itertools import pairwise

from holecard.model import Geometry
from holecard.model.hand import reference
from holecard.model.hand.job import Job
from holecard.rtl.hand.layouts import ENTRY, REPORT
from tb.harness.bus import bench_test, start, tick
from tb.harness.monitor import LaneChecker
from tb.harness.packing import job_bits, pack
from tb.harness.queries import VARIED

# From each state, by the report's numbers.
TRANSITIONS = {
    0: {0, 1},
    1: {2},
    2: {3},
    3: {1, 4},
    4: {5, 8, 10, 11},
    5: {6},
    6: {7},
    7: {5, 8, 11},
    8: {9},
    9: {10},
    10: {8, 11},
    11: {12},
    12: {13},
    13: {0, 1},
}


async def play(dut, query, games, stop_in=None):
    """Feed the FSM the reference's candidates. Returns the states that it went through."""
    job = Job.for_query(query, games)
    expected = list(reference.lane_games(job, (1, 2, 3, 4), Geometry.of("fsm", 1), 0, 0))
    entries = iter([each.entry for game in expected for each in game.candidates])
    checker, states, fetched = LaneChecker(expected), [int(dut.state.value)], False
    dut.orders_job.value, dut.orders_run.value = job_bits(job), 1
    while states[-3:] != [0, 0, 0] and states[-1] != stop_in:
        await tick(dut)
        # Outside the clock after a fetch, the memory shows a card that must not be taken.
        entry = next(entries)._asdict() if fetched else {"rank": 9, "ordinal": 31}
        dut.entry.value, fetched = pack(ENTRY, entry), bool(dut.fetch.value)
        checker.see(int(dut.report.value), int(dut.taken.value))
        assert checker.difference is None
        states.append(int(dut.state.value))
    if stop_in is None:
        assert (checker.finish(), next(entries, None)) == (None, None)
        assert REPORT.from_bits(int(dut.report.value)).done
    dut.orders_run.value = 0
    await tick(dut)
    assert (int(dut.state.value), int(dut.report.value), int(dut.taken.value)) == (0, 0, 0)
    return states


@bench_test
async def plays_the_references_games_through_every_transition(dut):
    await start(dut, orders_run=0, orders_job=0, entry=0)
    seen = set()
    for query in VARIED.values():
        seen |= set(pairwise(await play(dut, query, 25)))
    assert seen == {(state, to) for state, following in TRANSITIONS.items() for to in following}


@bench_test
async def stops_in_any_state_and_starts_clean(dut):
    await start(dut, orders_run=0, orders_job=0, entry=0)
    for state in range(1, 14):
        assert (await play(dut, VARIED["twenty cards"], 20, stop_in=state))[-1] == state
        await play(dut, VARIED["twenty cards"], 3)
