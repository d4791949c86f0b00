"""What a round has come to so far."""

from amaranth import Cat, Module, Mux, signed
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.strategy import COUNT_BITS
from ..common.wires import named
from .layouts import COLUMN, MOVE, ORDERS, OWED, REPORT, SPLITS, TURN, for_each_shoe, later

_BOOKS = data.StructLayout(
    {
        "report": REPORT,
        "next_column": COLUMN,  # the next round's, while the report is still this one's
        "splits": SPLITS,
        "waiting": SPLITS,  # split hands that lack their second card
        "standing": 1,
    }
)


class Books(wiring.Component):
    """Keeps each shoe's finished hands, its side bets and its splits.

    orders     While `run` is low every shoe drops its report, within eight clocks.
    first_11   The shoe awaits a round's first card, or has just been given it.
    owed_11    What the round still needs, with this move in the books.
    ends_11    That is nothing.
    report_11  A finished round stays here until the next one's opening. That is four turns or
               more, if a game without a hole card rests before every three.
    filed_11   The tally takes the report, if it is valid. It must come once in four turns.
    """

    orders: In(ORDERS)
    turn: In(TURN)
    count_9: In(signed(COUNT_BITS))
    move_11: In(MOVE)
    first_11: In(1)
    owed_11: Out(OWED)
    ends_11: In(1)
    report_11: Out(REPORT)
    filed_11: In(1)
    splits_12: Out(SPLITS)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        move, owed = self.move_11, self.owed_11
        old, new = for_each_shoe(m, platform, "books", _BOOKS, self.turn.slot_1)
        was, report = old.report, new.report
        insured = named(m, "insured", Mux(move.opening, move.insures, was.insured))
        standing = named(m, "standing", old.standing & ~move.opening | move.stands)
        hands = named(m, "earlier_hands", Mux(move.opening, 0, was.hands))
        m.d.comb += [
            self.report_11.eq(was),
            owed.hands.eq(old.waiting != 0),
            owed.total.eq(standing),
            owed.second_card.eq(standing | insured | move.fears_blackjack),
            report.valid.eq(self.orders.run & (self.ends_11 | was.valid & ~self.filed_11)),
            report.hands.eq(Mux(move.finishes, Cat(move.hand, hands), hands)),
            report.dealer.eq(Mux(move.opening | move.dealers, move.dealer, was.dealer)),
            report.natural.eq(Mux(move.opening, move.natural, was.natural)),
            report.surrendered.eq(Mux(move.opening, move.surrenders, was.surrendered)),
            report.insured.eq(insured),
            report.column.eq(Mux(move.opening, old.next_column, was.column)),
            new.standing.eq(standing),
        ]
        splits = named(
            m, "splits", Mux(self.first_11, 0, old.splits + move.splits), len(old.splits)
        )
        waiting = old.waiting + Cat(move.splits | move.finishes, move.finishes)  # up or down by 1
        m.d.comb += [new.splits.eq(splits), new.waiting.eq(Mux(self.first_11, 0, waiting))]
        m.d.sync += self.splits_12.eq(splits)

        low, signs, negative = self.count_9[:4], self.count_9[4:], self.count_9[-1]
        upper = named(m, "upper_half_9", ~negative)
        column_9 = Cat(Mux(signs.all() | ~signs.any(), low, upper.replicate(4)), upper)
        # With a hole card, the count at the bet comes with the round's first card. Without, every
        # card is counted at once, so it comes with the last round's last card, or in a rest.
        between = self.ends_11 | self.first_11 & ~self.turn.dealing_11
        bets = Mux(self.orders.job.hole_card, self.first_11, between)
        column_11 = later(m, "column", column_9, 9, 11)
        m.d.comb += new.next_column.eq(Mux(bets, column_11, old.next_column))
        return m
