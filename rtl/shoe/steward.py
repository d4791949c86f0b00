"""All that is done to the blocks before a run and after it."""

from amaranth import Cat, Module, Mux, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import ACE, TEN
from ...model.shoe import registers as reg
from ...model.shoe.bins import BINS
from ...model.shoe.job import DECK, SUIT
from ..common.memories import block_ram
from ..common.wires import avalon_agent, delayed, named, truth_table
from .layouts import CHORE, JOB, Task


class Steward(wiring.Component):
    """Hands out the chores, one a clock to all blocks at once, and keeps the sum of their bins.

    strategy   The host's writes go straight to the blocks, whole. During a run they are ignored.
    init_done  That register. One low clock starts everything afresh.
    load       Fill the shoes and clear the bins; then `loaded`.
    played     The blocks are done: read every bin; then `gathered`.
    total      The blocks' sum for a bin, `read_clocks` after its `READ`.
    bins       The host's port, which reads 0 until `finished`.
    """

    def __init__(self, total_bits: int, read_clocks: int) -> None:
        self._read_clocks = read_clocks
        super().__init__(
            {
                "strategy": Out(avalon_agent(reg.STRATEGY)),
                "bins": Out(avalon_agent(reg.BINS)),
                "job": In(JOB),
                "init_done": In(1),
                "load": In(1),
                "loaded": Out(1),
                "played": In(1),
                "total": In(total_bits),
                "gathered": Out(1),
                "finished": In(1),
                "chore": Out(CHORE),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        chore, host = self.chore, self.strategy
        address = Signal.like(chore.address)
        face = Signal(range(SUIT))
        asked = Signal()

        def last_address(decks: int) -> int:
            return max(4 * DECK * decks, BINS) - 1

        last = delayed(m, "last", truth_table(self.job.decks, last_address, len(address)))
        m.d.sync += [chore.task.eq(Task.NONE), chore.address.eq(address)]
        m.d.sync += chore.word.eq(truth_table(face, lambda n: min(ACE + n, TEN), len(face)))
        with m.If(~self.init_done):
            m.d.sync += [each.eq(0) for each in (address, face, self.loaded, asked)]
            m.d.sync += [chore.address.eq(host.address), chore.word.eq(host.writedata)]
            with m.If(host.write):
                m.d.sync += chore.task.eq(Task.STORE)
        with m.Elif(self.load & ~self.loaded):
            m.d.sync += [chore.task.eq(Task.PREPARE), address.eq(address + 1)]
            with m.If(address[:2].all()):
                m.d.sync += face.eq(Mux(face == SUIT - 1, 0, face + 1))
            with m.If(address == last):
                m.d.sync += [address.eq(0), self.loaded.eq(1)]
        with m.Elif(self.played & ~asked):
            m.d.sync += [chore.task.eq(Task.READ), address.eq(address + 1)]
            m.d.sync += asked.eq(address == BINS - 1)
        self._gather(m, platform)
        return m

    def _gather(self, m: Module, platform: object) -> None:
        host = self.bins
        m.submodules.sums = sums = block_ram(platform, len(self.total), BINS)
        read = sums.read_port()
        write = sums.write_port()
        on_the_way = Signal(self._read_clocks)
        arrived = Signal(range(BINS + 1))
        m.d.sync += on_the_way.eq(Cat(self.chore.task == Task.READ, on_the_way))
        m.d.sync += [arrived.eq(arrived + on_the_way[-1]), self.gathered.eq(arrived == BINS)]
        with m.If(~self.init_done | ~self.loaded):
            m.d.sync += [on_the_way.eq(0), arrived.eq(0), self.gathered.eq(0)]
        ready = named(m, "ready", self.init_done & self.finished & self.gathered)
        m.d.comb += [
            write.en.eq(on_the_way[-1]),
            write.addr.eq(arrived),
            write.data.eq(self.total),
            read.addr.eq(host.address),
            host.readdata.eq(Mux(delayed(m, "shown", ready & (host.address < BINS)), read.data, 0)),
        ]
