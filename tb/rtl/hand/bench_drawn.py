import random

from holecard.model.cards import RANKS
from holecard.model.hand.card_table import DRAWN_BITS
from tb.harness.bus import bench_test, start, tick


@bench_test
async def keeps_a_count_for_each_rank(dut):
    await start(dut, rank=0, write=0, write_rank=0, write_count=0, clear=0)
    counts = dict.fromkeys(RANKS, 0)
    for _ in range(1000):
        rank, asked = random.choice(RANKS), random.choice(RANKS)
        count = random.getrandbits(DRAWN_BITS[rank - 1])
        write, clear = random.random() < 0.7, random.random() < 0.03
        dut.write.value, dut.write_rank.value, dut.write_count.value = write, rank, count
        dut.clear.value, dut.rank.value = clear, asked
        await tick(dut)
        if clear:
            counts = dict.fromkeys(RANKS, 0)
        elif write:
            counts[rank] = count
        assert int(dut.count.value) == counts[asked]
