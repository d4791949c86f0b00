"""Counting cards."""

from amaranth import Cat, Const, Module, Mux, Signal, signed
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.strategy import (
    COUNT_BITS,
    NUDGE_BITS,
    RUNNING_BITS,
    SHIFTS,
    TAG_BITS,
    TAGS_AT,
    Rounding,
)
from ..common.wires import delayed, named
from .layouts import CHORE, DEAL, ORDERS, RANK, TURN, Task, for_each_shoe, lut_ram

_COUNTS = data.StructLayout({"running": signed(RUNNING_BITS), "hidden": signed(TAG_BITS)})


class Count(wiring.Component):
    """Each shoe's running count, and from that its true count: the reference's `Job.count`.

    With a hole card, one card is always left uncounted: that one, or else the round's first, which
    stands in for the moment before the deal. So one rate serves a turn's bets and its decisions.

    chore    `STORE` writes the tags.
    count_9  The count, rounded, once the card of stage 4 is dealt.
    """

    orders: In(ORDERS)
    turn: In(TURN)
    chore: In(CHORE)
    card_4: In(RANK)
    deal_5: In(DEAL)
    count_9: Out(signed(COUNT_BITS))

    def elaborate(self, platform: object) -> Module:
        m = Module()
        turn, chore, deal = self.turn, self.chore, self.deal_5
        m.submodules.tags = tags = lut_ram(platform, signed(TAG_BITS), 1 << RANK)
        read = tags.read_port(domain="comb")
        write = tags.write_port()
        m.d.comb += [
            write.en.eq((chore.task == Task.STORE) & (chore.address[RANK:] == TAGS_AT >> RANK)),
            write.addr.eq(chore.address),
            write.data.eq(chore.word),
            read.addr.eq(self.card_4),
        ]
        tag_5 = delayed(m, "tag_5", Mux(turn.dealing_4, read.data, Const(0, signed(1))))

        old, new = for_each_shoe(m, platform, "counts", _COUNTS, turn.slot_1)
        seen_5 = named(m, "seen_5", Mux(deal.hidden, old.hidden, tag_5))
        m.d.comb += [
            new.running.eq(Mux(deal.idle, self.orders.job.start, old.running + seen_5)),
            new.hidden.eq(Mux(deal.idle, 0, Mux(deal.hidden, tag_5, old.hidden))),
        ]

        rate, running_6 = turn.rate_6, delayed(m, "running_6", new.running)
        nudged_6 = named(m, "nudged_6", Cat(rate.nudge, Const(0, NUDGE_BITS - 1), running_6))
        lowest = NUDGE_BITS + min(SHIFTS) - 1  # the half, at the coarsest scale
        product_7 = delayed(m, "product_7", (nudged_6.as_signed() * rate.factor)[lowest:])

        negative_7 = product_7[-1]
        halves_7 = Signal(COUNT_BITS)
        fits_7 = Signal()
        with m.Switch(delayed(m, "scale_7", rate.scale)):
            for scale, shift in enumerate(SHIFTS):
                with m.Case(scale):
                    scaled = product_7[shift - min(SHIFTS) :]
                    signs = scaled[COUNT_BITS - 1 :]
                    m.d.comb += [halves_7.eq(scaled), fits_7.eq(signs.all() | ~signs.any())]
        farthest = Cat(named(m, "positive_7", ~negative_7).replicate(COUNT_BITS - 1), negative_7)
        halves_8 = delayed(m, "halves_8", Mux(fits_7, halves_7, farthest))

        nearest, truncate = (
            self.orders.job.rounding & way != 0 for way in (Rounding.NEAREST, Rounding.TRUNCATE)
        )
        up_8 = named(m, "up_8", nearest & halves_8[0] | truncate & halves_8[-1])
        m.d.sync += self.count_9.eq(halves_8[1:].as_signed() + up_8)
        return m
