import itertools
import random

from holecard.model.hand.counts import COUNTERS, EVENTS, FIRST_CARDS
from holecard.rtl.hand.layouts import REPORT
from tb.harness.bus import bench_test, start, tick
from tb.harness.packing import pack
from tb.harness.runner import request

LANES = request()["lanes"]


def drive(dut, reports):
    for lane, report in enumerate(reports):
        getattr(dut, f"reports_{lane}").value = pack(REPORT, report)


def counts(dut):
    return {each: int(getattr(dut, f"counters_{each.name}").value) for each in COUNTERS}


@bench_test
async def counts_each_event_once_and_is_done_no_sooner(dut):
    drive(dut, [{}] * LANES)
    await start(dut, run=0)
    # No bench could count up to the high bits. These set each one, clear it, and carry into it.
    starts = itertools.cycle([0, 0x5555_5555, 0xAAAA_AAAA, 0x7FFF_FFFF])
    for last in range(0, LANES, 2):
        await tick(dut, 10)
        assert (counts(dut), int(dut.done.value)) == (dict.fromkeys(COUNTERS, 0), 0)
        dut.run.value = 1
        expected = dict.fromkeys(COUNTERS, next(starts))
        for each, count in expected.items():
            getattr(dut, f"counters__{each.name}").value = count  # the register behind the port
        for _ in range(40):
            busy, reports = random.choice([0.1, 0.5, 1]), []
            cards = random.choices(range(11), k=2)
            for lane in range(LANES):
                report = {event: random.random() < busy for event in EVENTS}
                report |= {"first_card": random.choice(cards), "done": lane != last}
                for event, register in EVENTS.items():
                    expected[register] += report[event]
                if report["first_card"]:
                    expected[FIRST_CARDS[report["first_card"]]] += 1
                reports.append(report)
            drive(dut, reports)
            await tick(dut)
        drive(dut, [{"done": 1}] * LANES)
        for _ in range(10):
            if not dut.done.value:
                await tick(dut)
        for _ in range(2):  # a bit that flips at every clock is right at every other one
            assert (counts(dut), int(dut.done.value)) == (expected, 1)
            await tick(dut)
        drive(dut, [{}] * LANES)
        dut.run.value = 0
