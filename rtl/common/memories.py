"""Block RAMs: a lane's card memory, and the SRAMs that the host fills.

All have one write port and one registered read port with no bypass, the form that both Quartus
and Yosys turn into M10Ks.
"""

from amaranth import Cat, Module, Mux
from amaranth.lib import wiring
from amaranth.lib.memory import Memory
from amaranth.lib.wiring import In, Out

from ...model.engine.registers import Region
from ...model.hand.card_table import ADDRESS_BITS, TABLE_SIZE
from ..hand.layouts import ENTRY, TABLE_WRITE, avalon_agent, delayed, named
from .shared import Copy

# No result depends on a word that is read in the clock in which it is written.
_M10K = {"ramstyle": "M10K, no_rw_check", "no_rw_check": 1}


class CardMemory(wiring.Component):
    """One M10K that holds `model.table.card_table`. `entry` follows `address` by one clock."""

    def __init__(self) -> None:
        super().__init__(
            {"write": In(TABLE_WRITE), "address": In(ADDRESS_BITS), "entry": Out(ENTRY)}
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.ram = ram = Memory(shape=ENTRY.size, depth=TABLE_SIZE, init=[], attrs=_M10K)
        write, read = ram.write_port(), ram.read_port()
        m.d.comb += [
            write.en.eq(self.write.valid),
            write.addr.eq(self.write.address),
            write.data.eq(self.write.entry),
            read.addr.eq(self.address),
            self.entry.eq(read.data),
        ]
        return m


class _ByteRam(wiring.Component):
    def __init__(self, region: Region) -> None:
        self._depth = region.words
        super().__init__(
            {
                "address": In(region.address_bits),
                "write": In(1),
                "writedata": In(8),
                "readdata": Out(8),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.ram = ram = Memory(shape=8, depth=self._depth, init=[], attrs=_M10K)
        write, read = ram.write_port(), ram.read_port()
        m.d.comb += [
            write.en.eq(self.write),
            write.addr.eq(self.address),
            write.data.eq(self.writedata),
            read.addr.eq(self.address),
            self.readdata.eq(read.data),
        ]
        return m


class Sram(wiring.Component):
    """An Avalon-MM memory, zero at power-up, that the engine borrows as a run loads.

    While `borrowed`, `word` follows `address` by one clock and the host waits. A run therefore
    sees the memory as it was at its start. Words past the end read as 0.
    """

    def __init__(self, region: Region) -> None:
        self._region = region
        super().__init__(
            {
                "bus": Out(avalon_agent(region, waitrequest=True)),
                "borrowed": In(1),
                "address": In(region.address_bits),
                "word": Out(32),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        bus = self.bus
        address = named(m, "ram_address", Mux(self.borrowed, self.address, bus.address))
        inside = named(m, "in_range", bus.address < self._region.words)
        write = named(m, "write", bus.write & inside & ~self.borrowed)
        # A memory for each byte: Quartus infers byte enables only from SystemVerilog.
        prototype = _ByteRam(self._region)
        rams = [Copy(f"{self._region.name}_byte", prototype) for _ in bus.byteenable]
        for n, ram in enumerate(rams):
            m.submodules[f"byte{n}"] = ram
            m.d.comb += [
                ram.address.eq(address),
                ram.write.eq(write & bus.byteenable[n]),
                ram.writedata.eq(bus.writedata.word_select(n, 8)),
            ]
        m.d.comb += [
            self.word.eq(Cat(ram.readdata for ram in rams)),
            bus.readdata.eq(Mux(delayed(m, "was_in_range", inside), self.word, 0)),
            bus.waitrequest.eq(self.borrowed),
        ]
        return m
