import random

from tb.harness.bus import bench_test, start, tick
from tb.harness.runner import request

BLINK = 1 << request()["blink_bits"]


@bench_test
async def blinks_and_holds_each_event_until_the_second_blink_after_it(dut):
    await start(dut, run=0, error=0)
    for _ in range(8):
        dark_from = [0, 0]
        for clock in range(random.randrange(5, 20) * BLINK + random.randrange(BLINK)):
            events = dut.run.value, dut.error.value = [random.random() < 0.05 for _ in range(2)]
            await tick(dut)
            for n, event in enumerate(events):
                dark_from[n] = (clock // BLINK + 2) * BLINK if event else dark_from[n]
            run, error = (clock < each for each in dark_from)
            assert int(dut.leds.value) == clock // BLINK % 2 | run << 1 | error << 2
        dut.rst.value = 1
        await tick(dut)
        dut.rst.value = 0
