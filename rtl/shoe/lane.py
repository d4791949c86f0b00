"""One seat at each of eight shoes."""

from amaranth import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out, connect, flipped

from .chart import Chart
from .count import Count
from .hands import Hands
from .layouts import CHORE, DEAL, ORDERS, RANK, REPORT, TURN
from .round import Round


class Lane(wiring.Component):
    """Plays the cards that it is given, one a clock: the reference's `Seat`, eight times over.

    The ports are those of its four units.
    """

    orders: In(ORDERS)
    turn: In(TURN)
    chore: In(CHORE)
    card_4: In(RANK)
    deal_5: Out(DEAL)
    filed_11: In(1)
    report_11: Out(REPORT)
    busy_12: Out(1)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.count = count = Count()
        m.submodules.hands = hands = Hands()
        m.submodules.chart = chart = Chart()
        m.submodules.round = round_ = Round()
        connect(m, flipped(self.orders), round_.orders)
        connect(m, flipped(self.turn), count.turn, hands.turn, round_.turn)
        for unit in count, hands:
            m.d.comb += [
                unit.job.eq(self.orders.job),
                unit.card_4.eq(self.card_4),
                unit.deal_5.eq(round_.deal_5),
            ]
        m.d.comb += [
            count.chore.eq(self.chore),
            chart.chore.eq(self.chore),
            chart.row_7.eq(hands.row_7),
            chart.upcard_7.eq(hands.upcard_7),
            chart.count_9.eq(count.count_9),
            round_.facts_7.eq(hands.facts_7),
            round_.count_9.eq(count.count_9),
            round_.wishes_10.eq(chart.wishes_10),
            round_.filed_11.eq(self.filed_11),
            self.deal_5.eq(round_.deal_5),
            self.report_11.eq(round_.report_11),
            self.busy_12.eq(round_.busy_12),
        ]
        return m
