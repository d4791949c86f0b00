"""One seat at each of eight shoes."""

from amaranth import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from .books import Books
from .chart import Chart
from .count import Count
from .dealer import Dealer
from .hands import Hands
from .layouts import CHORE, DEAL, ORDERS, RANK, REPORT, TURN, connect_by_name
from .moves import Moves


class Lane(wiring.Component):
    """Plays the cards that it is given, one a clock: the reference's `Seat`, eight times over.

    Its ports are those of its units, and a name means the same wire in all of them.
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
        units = Count(), Hands(), Chart(), Moves(), Books(), Dealer()
        for unit in units:
            m.submodules[type(unit).__name__.lower()] = unit
        connect_by_name(m, wiring.flipped(self), *units)
        return m
