from holecard.model import Geometry
from holecard.model.hand import reference
from holecard.model.hand.job import Job
from holecard.rtl.hand.layouts import ENTRY, REPORT
from tb.harness.bus import bench_test, start, tick
from tb.harness.monitor import LaneChecker
from tb.harness.packing import job_bits, pack
from tb.harness.queries import VARIED

LATENCY = 4  # from a game's last candidate to its report
UNWANTED = {"rank": 9, "ordinal": 31}


@bench_test
async def plays_the_references_games_with_no_idle_clock(dut):
    await start(dut, orders_run=0, orders_job=0, entry=0)
    for query in VARIED.values():
        job = Job.for_query(query, 60)
        games = list(reference.lane_games(job, (1, 2, 3, 4), Geometry.of("pipelined", 1), 0, 0))
        entries = [each.entry._asdict() for game in games for each in game.candidates]
        checker = LaneChecker(games)
        dut.orders_run.value, dut.orders_job.value = 0, job_bits(job)
        await tick(dut, 5)
        dut.orders_run.value = 1
        for entry in [UNWANTED, *entries, *[UNWANTED] * (LATENCY - 1)]:
            assert checker.played < job.games
            assert not REPORT.from_bits(int(dut.report.value)).done
            dut.entry.value = pack(ENTRY, entry)
            await tick(dut)
            checker.see(int(dut.report.value), int(dut.taken.value))
            assert checker.difference is None
        assert checker.played == job.games
        for _ in range(20):
            await tick(dut)
            assert (int(dut.report.value), int(dut.taken.value)) == (1 << REPORT["done"].offset, 0)
