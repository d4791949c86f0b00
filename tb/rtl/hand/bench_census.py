import random

import cocotb

from holecard.model.hand.registers import CARDS
from tb.harness.bus import bench_test, serve_words, start, tick


@bench_test
async def counts_from_the_start_point(dut):
    await start(dut, run=0, start_point=0, sram_word=0)
    memory = []
    cocotb.start_soon(serve_words(dut, dut.sram_address, dut.sram_word, memory))
    mixed = [random.choice([0, *range(2, 12)]) for _ in range(CARDS.words)]
    cases = [(mixed, 0), (mixed, 37), (mixed, 511), (mixed, 512)]
    cases += [([word] * CARDS.words, first) for word in range(2, 12) for first in (0, 1)]
    cases += [([bad, *mixed[1:]], first) for bad in (1, 12, 0x12) for first in (0, 1)]
    for words, first in cases:
        memory[:] = words
        dut.start_point.value, dut.run.value = first, 1
        while not dut.done.value:
            await tick(dut)
            assert dut.sram_borrow.value != dut.done.value
        counts = [words[first:].count(word) for word in (11, *range(2, 11))]
        assert [int(getattr(dut, f"shoe_counts_{n}").value) for n in range(10)] == counts
        assert int(dut.shoe_cards.value) == sum(counts)
        assert int(dut.shoe_points.value) == sum(rank * n for rank, n in enumerate(counts, 1))
        assert int(dut.shoe_bad_card.value) == (first == 0 and words[0] in (1, 12, 0x12))
        dut.run.value = 0
        await tick(dut)
        assert not dut.sram_borrow.value
