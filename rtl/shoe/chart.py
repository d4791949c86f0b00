"""The chart, with its index plays."""

from amaranth import Cat, Const, Module, Mux, signed
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.strategy import COUNT_BITS, RATES_AT, ROWS, WORD_BITS
from ..common.memories import block_ram
from ..common.wires import named, truth_table
from .layouts import CELL, CHORE, RANK, WISHES, Task, later


class Chart(wiring.Component):
    """Reads a hand's cell and holds the count against it: the reference's `Job.wishes`.

    chore  `STORE` writes the cells.
    """

    chore: In(CHORE)
    row_7: In(range(ROWS))
    upcard_7: In(RANK)
    count_9: In(signed(COUNT_BITS))
    wishes_10: Out(WISHES)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        chore, row, upcard = self.chore, self.row_7, self.upcard_7
        m.submodules.cells = cells = block_ram(platform, WORD_BITS, RATES_AT)
        read = cells.read_port()
        write = cells.write_port()
        high = named(m, "nine_or_ten", truth_table(upcard, lambda rank: rank > 8))
        m.d.comb += [
            write.en.eq((chore.task == Task.STORE) & ~chore.address[len(write.addr) :].any()),
            write.addr.eq(chore.address),
            write.data.eq(chore.word),
            read.addr.eq(Mux(high, Cat(upcard[0], row, Const(0b11)), Cat(upcard[:3], row))),
        ]
        cell = later(m, "cell", CELL(read.data), 8, 9)
        play = named(m, "play_reached", self.count_9 >= cell.play_index)
        stake = named(m, "stake_reached", self.count_9 >= cell.stake_index)
        for move, reached in {
            "hit": play,
            "split": play,
            "double": stake,
            "surrender": stake,
        }.items():
            m.d.sync += getattr(self.wishes_10, move).eq(cell[move].bit_select(reached, 1))
        return m
