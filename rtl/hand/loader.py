"""From the card SRAM into every card memory."""

from amaranth import Array, Cat, Elaboratable, Module, Mux, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import ACE, RANKS, TEN
from ...model.hand.card_table import MAX_ORDINAL, TABLE_SIZE
from ...model.hand.registers import ACE_WORD, CARDS
from ..common.memories import sram_reader
from ..common.wires import delayed, named
from .layouts import CARD_COUNT, RANK, SHOE, TABLE_WRITE


class Census(wiring.Component):
    """Counts the card SRAM's cards by rank, one word a clock.

    run          It counts while this is high, and one low clock clears it.
    start_point  The first word to count. It must hold still.
    sram         It borrows the memory until it is done.
    shoe         Final when `done` rises, which is 515 clocks after `run`.
    """

    run: In(1)
    start_point: In(32)
    sram: Out(sram_reader(CARDS))
    shoe: Out(SHOE)
    done: Out(1)

    def elaborate(self, platform: object) -> Elaboratable:
        m = Module()
        shoe = self.shoe
        index = Signal(CARD_COUNT)
        asking = named(m, "asking", index != CARDS.words)
        m.d.comb += [self.sram.borrow.eq(self.run & ~self.done), self.sram.address.eq(index)]
        with m.If(asking):
            m.d.sync += index.eq(index + 1)

        # Stage 1: the word arrives, late in the clock. 2: decode it. 3: count it.
        wanted = Signal(2)
        ended = Signal(2)
        m.d.sync += [
            wanted.eq(Cat(asking & (index >= self.start_point), wanted)),
            ended.eq(Cat(~asking, ended)),
        ]
        word_2 = delayed(m, "word_2", self.sram.word)
        low = word_2[:RANK]
        is_card = named(m, "is_card", (word_2[RANK:] == 0) & (low >= 2) & (low <= ACE_WORD))
        rank_3 = Signal(RANK)
        m.d.sync += rank_3.eq(Mux(wanted[-1] & is_card, Mux(low == ACE_WORD, ACE, low), 0))
        with m.If(wanted[-1] & ~is_card & (word_2 != 0)):
            m.d.sync += shoe.bad_card.eq(1)

        for rank, count in zip(RANKS, shoe.counts, strict=True):
            with m.If(rank_3 == rank):
                m.d.sync += count.eq(count + 1)
        m.d.sync += [
            shoe.cards.eq(shoe.cards + (rank_3 != 0)),
            shoe.points.eq(shoe.points + rank_3),
            self.done.eq(ended[-1]),
        ]
        return ResetInserter(~self.run)(m)


class Loader(wiring.Component):
    """Broadcasts the card table.

    run    It writes while this is high, and one low clock starts it afresh.
    shoe   It must hold still, and must not be empty.
    write  Every address in order, about one a clock.
    done   Rises with the last write.
    """

    run: In(1)
    shoe: In(SHOE)
    write: Out(TABLE_WRITE)
    done: Out(1)

    def elaborate(self, platform: object) -> Elaboratable:
        m = Module()
        shoe = self.shoe
        address = Signal(range(TABLE_SIZE + 1))
        rank = Signal(RANK)
        ordinal = Signal(CARD_COUNT)
        left = Signal(CARD_COUNT)  # cards of this rank still to write
        padding = Signal()
        count = named(m, "count_of_next_rank", Array(shoe.counts)[rank])
        room = named(m, "room_for_a_shoe", address + shoe.cards <= TABLE_SIZE)

        m.d.comb += self.done.eq(address == TABLE_SIZE)
        m.d.sync += [self.write.valid.eq(0), self.write.address.eq(address)]
        with m.If(self.done):
            pass
        with m.Elif(padding):
            m.d.sync += [self.write.valid.eq(1), self.write.entry.eq(0), address.eq(address + 1)]
        with m.Elif(left != 0):
            m.d.sync += [
                self.write.valid.eq(1),
                self.write.entry.rank.eq(rank),
                self.write.entry.ordinal.eq(Mux(ordinal > MAX_ORDINAL, MAX_ORDINAL, ordinal)),
                address.eq(address + 1),
                ordinal.eq(ordinal + 1),
                left.eq(left - 1),
            ]
        with m.Elif(rank == TEN):
            m.d.sync += [rank.eq(0), padding.eq(~room)]
        with m.Else():
            m.d.sync += [rank.eq(rank + 1), left.eq(count), ordinal.eq(0)]
        return ResetInserter(~self.run)(m)
