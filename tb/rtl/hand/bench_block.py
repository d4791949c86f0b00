import cocotb

from holecard.model import Geometry
from holecard.model.engine import lfsr
from holecard.model.hand.card_table import card_table
from holecard.model.hand.job import Job
from holecard.rtl.hand.layouts import ENTRY, REPORT
from tb.harness.bus import bench_test, start, tick
from tb.harness.monitor import GameMonitor
from tb.harness.packing import job_bits, pack
from tb.harness.queries import VARIED
from tb.harness.runner import request
from tb.rtl.common.bench_lfsr import seed_bank
from tb.rtl.hand.bench_card_memory import table_write

SEEDS = (11, 22, 33, 44)


@bench_test
@cocotb.parametrize(name=list(VARIED))
async def plays_the_references_games(dut, name):
    geometry, job = Geometry.of(request()["core"], 1), Job.for_query(VARIED[name], 40)
    await start(
        dut, orders_run=0, orders_job=job_bits(job), table_write=0, seed_valid=0, seed_bits=0
    )
    await seed_bank(dut, tuple(lfsr.mix(word, position) for position, word in enumerate(SEEDS)))
    for address, entry in enumerate(card_table(job.shoe)):
        dut.table_write.value = table_write(address, pack(ENTRY, entry._asdict()))
        await tick(dut)
    dut.table_write.value, dut.orders_run.value = 0, 1

    monitor = GameMonitor([dut], job, SEEDS, geometry)
    cocotb.start_soon(monitor.watch(dut.clk))
    done = sum(pack(REPORT, {"done": 1}) << REPORT.size * n for n in range(geometry.lanes))
    while int(dut.reports.value) != done:
        await tick(dut)
    await tick(dut, 50)
    assert int(dut.reports.value) == done
    assert monitor.differences() == []
