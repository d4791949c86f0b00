"""The wiring between the units: a short round of everything, where `bench_top` goes deep."""

import cocotb
from cocotb.utils import get_sim_time

from holecard.model.hand import registers as reg
from holecard.model.hand.job import card_words_for, settings_for
from tb.harness import scenarios
from tb.harness.bus import PERIOD_NS, AvalonHost, bench_test
from tb.harness.queries import VARIED
from tb.rtl.hand.bench_top import on_bus


@bench_test
@cocotb.parametrize(name=["rich in aces", "hard 16 against a ten", "natural"])
async def plays(dut, name):
    await on_bus(dut, scenarios.check_query, VARIED[name], 150)


@bench_test
async def counts_afresh_in_a_second_run(dut):
    def twice(bus):
        for seed in 1, 2:
            scenarios.check_query(bus, VARIED["twenty cards"], seed=seed)

    await on_bus(dut, twice)


@bench_test
async def clock_count(dut):
    host = await AvalonHost.start(dut)
    query = VARIED["hard 13"]
    for index, word in enumerate(card_words_for(query.shoe)):
        await host.write(reg.CARDS.address(index), word)
    for register, value in {**settings_for(query, 3), reg.INIT_DONE: 1}.items():
        await host.write(reg.PIO.address(register.word), value)
    started = get_sim_time("ns")
    while not await host.read(reg.PIO.address(reg.FINISH_SIMULS.word)):
        pass
    # Less the read that saw the flag.
    elapsed = round((get_sim_time("ns") - started) / PERIOD_NS) - 1
    await host.wait(10)
    assert await host.read(reg.PIO.address(reg.CLOCKS.word)) == elapsed
