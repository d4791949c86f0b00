"""Drawing without replacement from a memory that never changes: see `model.hand.card_table`."""

from amaranth import Elaboratable, Module, Mux, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import RANKS
from ...model.hand.card_table import ADDRESS_BITS, DRAWN_BITS, ORDINAL_BITS, TABLE_SIZE
from ..common.memories import block_ram
from ..common.wires import named
from .layouts import ENTRY, RANK, TABLE_WRITE


class CardMemory(wiring.Component):
    """One block RAM that holds the card table, for one lane, or two where both its ports read.

    write      One entry a clock, while it is valid.
    addresses  Each lane's. Its entry follows by one clock, unless `write` was valid.
    """

    def __init__(self, lanes: int) -> None:
        super().__init__(
            {
                "write": In(TABLE_WRITE),
                "addresses": In(ADDRESS_BITS).array(lanes),
                "entries": Out(ENTRY).array(lanes),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.ram = ram = block_ram(platform, ENTRY.size, TABLE_SIZE)
        port = ram.write_port()
        addresses, write_address = list(self.addresses), self.write.address
        if len(addresses) == 2:  # the write borrows the first lane's port
            addresses[0] = named(m, "shared", Mux(self.write.valid, write_address, addresses[0]))
            write_address = addresses[0]
        m.d.comb += [
            port.en.eq(self.write.valid),
            port.addr.eq(write_address),
            port.data.eq(self.write.entry),
        ]
        for address, entry in zip(addresses, self.entries, strict=True):
            read = ram.read_port()
            m.d.comb += [read.addr.eq(address), entry.eq(read.data)]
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
