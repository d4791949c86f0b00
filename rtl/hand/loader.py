"""From the card SRAM into every card memory."""

from amaranth import Array, Cat, Module, Mux, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import ACE, RANKS, TEN
from ...model.hand.card_table import MAX_ORDINAL, TABLE_SIZE
from ...model.hand.registers import ACE_WORD, CARDS
from .layouts import RANK, TABLE_WRITE, delayed, named

_COUNT = range(CARDS.words + 1)
POINTS = range(TEN * CARDS.words + 1)  # the sum of a shoe's cards, aces as 1


class Census(wiring.Component):
    """Counts the card SRAM's cards by rank, one word a clock, while `run` is high.

    `word` must follow `address` by one clock. The outputs are final once `done`.
    """

    def __init__(self) -> None:
        super().__init__(
            {
                "run": In(1),
                "start_point": In(32),
                "address": Out(CARDS.address_bits),
                "word": In(32),
                "counts": Out(_COUNT).array(len(RANKS)),
                "cards": Out(_COUNT),
                "points": Out(POINTS),
                "bad_card": Out(1),
                "done": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        index = Signal(_COUNT)
        asking = named(m, "asking", index != CARDS.words)
        m.d.comb += self.address.eq(index)
        with m.If(asking):
            m.d.sync += index.eq(index + 1)

        # Stage 1: the word arrives, late in the clock. 2: decode it. 3: count it.
        wanted = Signal(2)
        ended = Signal(2)
        m.d.sync += [
            wanted.eq(Cat(asking & (index >= self.start_point), wanted)),
            ended.eq(Cat(~asking, ended)),
        ]
        word_2 = delayed(m, "word_2", self.word)
        low = word_2[:RANK]
        is_card = named(m, "is_card", (word_2[RANK:] == 0) & (low >= 2) & (low <= ACE_WORD))
        rank_3 = Signal(RANK)
        m.d.sync += rank_3.eq(Mux(wanted[-1] & is_card, Mux(low == ACE_WORD, ACE, low), 0))
        with m.If(wanted[-1] & ~is_card & (word_2 != 0)):
            m.d.sync += self.bad_card.eq(1)

        for rank, count in zip(RANKS, self.counts, strict=True):
            with m.If(rank_3 == rank):
                m.d.sync += count.eq(count + 1)
        m.d.sync += [
            self.cards.eq(self.cards + (rank_3 != 0)),
            self.points.eq(self.points + rank_3),
            self.done.eq(ended[-1]),
        ]

        with m.If(~self.run):
            results = *self.counts, self.cards, self.points, self.bad_card, self.done
            m.d.sync += [each.eq(0) for each in (index, wanted, ended, rank_3, *results)]
        return m


class Loader(wiring.Component):
    """Broadcasts `model.table.card_table` while `run` is high, about one entry a clock.

    The shoe must not be empty.
    """

    def __init__(self) -> None:
        super().__init__(
            {
                "run": In(1),
                "counts": In(_COUNT).array(len(RANKS)),
                "cards": In(_COUNT),
                "write": Out(TABLE_WRITE),
                "done": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        address = Signal(range(TABLE_SIZE + 1))
        rank = Signal(RANK)
        ordinal = Signal(_COUNT)
        left = Signal(_COUNT)  # cards of this rank still to write
        padding = Signal()
        count = named(m, "count_of_next_rank", Array(self.counts)[rank])
        room = named(m, "room_for_a_shoe", address + self.cards <= TABLE_SIZE)

        m.d.comb += self.done.eq(address == TABLE_SIZE)
        m.d.sync += [self.write.valid.eq(0), self.write.address.eq(address)]
        with m.If(~self.run):
            m.d.sync += [each.eq(0) for each in (address, rank, left, padding)]
        with m.Elif(self.done):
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
        return m
