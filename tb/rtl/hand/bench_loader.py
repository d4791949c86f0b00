from holecard.model.cards import shoe_without
from holecard.model.hand.card_table import TABLE_SIZE, Entry, card_table
from holecard.rtl.hand.layouts import TABLE_WRITE
from tb.harness.bus import bench_test, start, tick

SHOES = [
    shoe_without(5, (10, 3, 7)),
    shoe_without(5, (10, 3, 7, 7)),  # fills the table exactly
    shoe_without(8),
    (1, 0, 0, 0, 0, 0, 0, 0, 0, 2),
    (0, 0, 0, 512, 0, 0, 0, 0, 0, 0),
    # One more copy of these would overrun the table by 1, 2, 4 .. 256 cards.
    *((0,) * 9 + (cards,) for cards in (205, 342, 257, 344, 260, 352, 272, 384, 320)),
]


@bench_test
async def writes_the_models_table(dut):
    await start(dut, run=0)
    for shoe in SHOES:
        for n, count in enumerate(shoe):
            getattr(dut, f"shoe_counts_{n}").value = count
        dut.shoe_cards.value, dut.run.value = sum(shoe), 1
        written = []
        while not dut.done.value:
            await tick(dut)
            write = TABLE_WRITE.from_bits(int(dut.write.value))
            if write.valid:
                written.append((write.address, Entry(write.entry.rank, write.entry.ordinal)))
        assert len(written) == TABLE_SIZE
        assert written == list(enumerate(card_table(shoe)))
        await tick(dut)
        assert not TABLE_WRITE.from_bits(int(dut.write.value)).valid
        dut.run.value = 0
        await tick(dut)
