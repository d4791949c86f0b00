import random

import cocotb

from holecard.model.engine import lfsr
from holecard.rtl.common.lfsr import FEEDBACK
from tb.harness.bus import bench_test, serve_words, start, tick

BLOCKS = 5


@bench_test
async def fills_each_bank_with_its_first_state(dut):
    await start(dut, run=0, sram_word=0)
    seeds = [0] * 4 * BLOCKS
    cocotb.start_soon(serve_words(dut, dut.sram_address, dut.sram_word, seeds))
    for words in [0] * 20, [0xFFFFFFFF] * 20, [random.getrandbits(32) for _ in range(20)]:
        seeds[:] = words
        banks = [[0] * 4 for _ in range(BLOCKS)]
        dut.run.value = 1
        for _ in range(20 * BLOCKS + 10):
            await tick(dut)
            assert dut.sram_borrow.value != dut.done.value
            if dut.seeding_valid.value:
                assert not dut.done.value
                bits, bank = (
                    FEEDBACK.from_bits(int(dut.seeding_bits.value)),
                    banks[int(dut.seeding_block.value)],
                )
                for n, (name, field) in enumerate(FEEDBACK):
                    bank[n] = (bank[n] << field.width | bits[name]) & lfsr.WORD
        assert dut.done.value
        assert banks == [list(lfsr.first_state(seeds, block)) for block in range(BLOCKS)]
        dut.run.value = 0
        await tick(dut)
        assert not dut.done.value and not dut.sram_borrow.value
