import cocotb

from holecard.rtl.hand.decoder import DECODER_CLOCKS
from tb.harness.bus import bench_test, start, tick


def outputs(dut):
    wires = {"load": dut.load, "play": dut.play}
    wires |= {"finish": dut.status_finish_simuls, "error": dut.status_error}
    return {name: int(wire.value) for name, wire in wires.items() if int(wire.value)}


@bench_test
async def takes_each_step_only_after_the_one_before(dut):
    # `loaded` and `tallied` may still be high from the last run, and must be ignored.
    await start(dut, init_done=1, counted=0, verdict=6, loaded=1, tallied=1)
    await tick(dut, 20)
    dut.counted.value, dut.loaded.value = 1, 0
    await tick(dut, DECODER_CLOCKS)
    assert outputs(dut) == {}
    dut.verdict.value = 0
    await tick(dut, 5)
    assert outputs(dut) == {"load": 1}
    dut.loaded.value, dut.tallied.value = 1, 0
    await tick(dut, 5)
    assert outputs(dut) == {"load": 1, "play": 1}
    dut.tallied.value = 1
    await tick(dut, 5)
    assert outputs(dut) == {"load": 1, "play": 1, "finish": 1}
    assert int(dut.status_clocks.value) == 20 + DECODER_CLOCKS + 5 + 5 + 1
    dut.init_done.value = 0
    await tick(dut)
    assert (outputs(dut), int(dut.status_clocks.value)) == ({}, 0)


@bench_test
async def counts_clocks_in_every_bit_and_stops_at_the_top(dut):
    await start(dut, init_done=1, counted=0, verdict=0, loaded=0, tallied=0)
    for bit in range(2, 33):
        dut.status__clocks.value = (1 << bit) - 3  # the register behind the port
        for count in range((1 << bit) - 2, (1 << bit) + 2):
            await tick(dut)
            assert int(dut.status_clocks.value) == min(count, 0xFFFF_FFFF)


@bench_test
async def waits_for_the_decoder_to_settle(dut):
    await start(dut, init_done=0, counted=1, verdict=0, loaded=0, tallied=0)
    for _ in range(2):
        dut.init_done.value = 1
        await tick(dut, DECODER_CLOCKS)
        assert outputs(dut) == {}
        await tick(dut)
        assert outputs(dut) == {"load": 1}
        dut.init_done.value = 0
        await tick(dut)


@bench_test
@cocotb.parametrize(code=range(1, 8))
async def finishes_at_once_on_an_error_and_keeps_its_code(dut, code):
    await start(dut, init_done=1, counted=1, verdict=code, loaded=1, tallied=1)
    await tick(dut, 20)
    assert outputs(dut) == {"finish": 1, "error": code}
    dut.verdict.value = 0
    await tick(dut, 3)
    assert outputs(dut) == {"finish": 1, "error": code}
