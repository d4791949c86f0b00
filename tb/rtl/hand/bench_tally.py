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
    for last in range(0, LANES, 2):
        await tick(dut, 10)
        assert (counts(dut), int(dut.done.value)) == (dict.fromkeys(COUNTERS, 0), 0)
        dut.run.value = 1
        # No bench could count up to the high bits, so all runs but the first start there.
        expected = {each: random.randrange(0xFFFF_0000) if last else 0 for each in COUNTERS}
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
        assert (counts(dut), int(dut.done.value)) == (expected, 1)
        drive(dut, [{}] * LANES)
        dut.run.value = 0
