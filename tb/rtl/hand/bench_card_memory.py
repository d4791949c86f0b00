import random

from holecard.model.hand.card_table import TABLE_SIZE
from holecard.rtl.hand.layouts import ENTRY, TABLE_WRITE
from tb.harness.bus import bench_test, start, tick
from tb.harness.packing import pack


def table_write(address, entry, valid=1):
    fields = {"valid": valid, "address": address, "entry": entry}
    return pack(TABLE_WRITE, fields)


@bench_test
async def holds_every_entry_and_reads_in_one_clock(dut):
    lanes = [(f"addresses_{n}", f"entries_{n}") for n in range(1 + hasattr(dut, "entries_1"))]
    await start(dut, write=0, **{address: 0 for address, _ in lanes})
    entries = [random.getrandbits(ENTRY.size) for _ in range(TABLE_SIZE)]
    for address, entry in enumerate(entries):
        dut.write.value = table_write(address, entry)
        await tick(dut)
    orders = [random.sample(range(TABLE_SIZE), TABLE_SIZE) for _ in lanes]
    for addresses in zip(*orders, strict=True):
        dut.write.value = table_write(random.randrange(TABLE_SIZE), 1, valid=0)
        for (port, _), address in zip(lanes, addresses, strict=True):
            getattr(dut, port).value = address
        await tick(dut)
        found = [int(getattr(dut, port).value) for _, port in lanes]
        assert found == [entries[address] for address in addresses]
