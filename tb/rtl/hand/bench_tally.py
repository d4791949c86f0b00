import random

from holecard.rtl.hand.layouts import REPORT
from tb.harness.bus import bench_test, start, tick
from tb.harness.packing import pack
from tb.harness.runner import request

LANES = request()["lanes"]


def drive(dut, reports):
    for lane, report in enumerate(reports):
        getattr(dut, f"reports_{lane}").value = pack(REPORT, report)


def counts(dut):
    return [int(getattr(dut, f"counts_{n}").value) for n in range(14)]


@bench_test
async def counts_each_event_once_and_is_done_no_sooner(dut):
    drive(dut, [{}] * LANES)
    await start(dut, run=0)
    for last in range(0, LANES, 2):
        await tick(dut, 10)
        assert (counts(dut), int(dut.done.value)) == ([0] * 14, 0)
        dut.run.value = 1
        expected = [0] * 14
        for _ in range(40):
            busy, reports = random.choice([0.1, 0.5, 1]), []
            flags, cards = (
                ("played", "win", "tie", "dealer_blackjack"),
                random.choices(range(11), k=2),
            )
            for lane in range(LANES):
                report = {flag: random.random() < busy for flag in flags}
                report |= {"first_card": random.choice(cards), "done": lane != last}
                events = [report[flag] for flag in flags]
                events += [report["first_card"] == rank for rank in range(1, 11)]
                expected = [total + event for total, event in zip(expected, events, strict=True)]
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
