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
    await start(dut, write=0, address=0)
    entries = [random.getrandbits(ENTRY.size) for _ in range(TABLE_SIZE)]
    for address, entry in enumerate(entries):
        dut.write.value = table_write(address, entry)
        await tick(dut)
    for address in random.sample(range(TABLE_SIZE), TABLE_SIZE):
        dut.write.value = table_write(random.randrange(TABLE_SIZE), 1, valid=0)
        dut.address.value = address
        await tick(dut)
        assert int(dut.entry.value) == entries[address]
