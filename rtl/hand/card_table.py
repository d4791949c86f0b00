"""Drawing without replacement from a memory that never changes: see `model.hand.card_table`."""

from amaranth import Elaboratable, Module, Mux, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import RANKS
from ...model.hand.card_table import ADDRESS_BITS, DRAWN_BITS, ORDINAL_BITS, TABLE_SIZE
from ..common.memories import block_ram
from .layouts import ENTRY, RANK, TABLE_WRITE


class CardMemory(wiring.Component):
    """One block RAM that holds the card table.

    write    One entry a clock, while it is valid.
    address  `entry` follows it by one clock.
    """

    write: In(TABLE_WRITE)
    address: In(ADDRESS_BITS)
    entry: Out(ENTRY)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.ram = ram = block_ram(platform, ENTRY.size, TABLE_SIZE)
        write, read = ram.write_port(), ram.read_port()
        m.d.comb += [
            write.en.eq(self.write.valid),
            write.addr.eq(self.write.address),
            write.data.eq(self.write.entry),
            read.addr.eq(self.address),
            self.entry.eq(read.data),
        ]
        return m


class SharedCardMemory(wiring.Component):
    """One card table for two lanes, where a block RAM has two ports that both read.

    write      One entry a clock, while it is valid. It takes the first lane's port meanwhile.
    addresses  Each lane's. Its entry follows by one clock.
    """

    write: In(TABLE_WRITE)
    addresses: In(ADDRESS_BITS).array(2)
    entries: Out(ENTRY).array(2)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.ram = ram = block_ram(platform, ENTRY.size, TABLE_SIZE)
        write, first, second = ram.write_port(), ram.read_port(), ram.read_port()
        m.d.comb += [
            write.en.eq(self.write.valid),
            write.addr.eq(Mux(self.write.valid, self.write.address, self.addresses[0])),
            write.data.eq(self.write.entry),
            first.addr.eq(write.addr),
            second.addr.eq(self.addresses[1]),
            self.entries[0].eq(first.data),
            self.entries[1].eq(second.data),
        ]
        return m


class DrawnCounts(wiring.Component):
    """How many cards of each rank a game has drawn, in 32 bits.

    rank   `count` follows it at once.
    write  From the next clock, `write_rank` has `write_count`. The caller does the adding, so
           that ten counts share one incrementer.
    clear  From the next clock, every count is 0. It beats `write`.
    """

    rank: In(RANK)
    count: Out(ORDINAL_BITS)
    write: In(1)
    write_rank: In(RANK)
    write_count: In(ORDINAL_BITS)
    clear: In(1)

    def elaborate(self, platform: object) -> Elaboratable:
        m = Module()
        counts = {rank: Signal(DRAWN_BITS[rank - 1], name=f"drawn_{rank}") for rank in RANKS}
        with m.Switch(self.rank):
            for rank, count in counts.items():
                with m.Case(rank):
                    m.d.comb += self.count.eq(count)
        for rank, count in counts.items():
            with m.If(self.write & (self.write_rank == rank)):
                m.d.sync += count.eq(self.write_count)
        return ResetInserter(self.clear)(m)
