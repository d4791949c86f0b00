"""One set of counters for all lanes.

Counters in every block are what filled the original chip. Here lanes only report events, and a
pipelined tree adds up each clock's.
"""

from collections.abc import Sequence

from amaranth import Cat, Module, Signal, Value
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import RANKS
from ...model.hand.registers import COUNTERS
from ..common.shared import Copy
from .layouts import REPORT, delayed, named

_LEAF_LANES = 6  # the inputs of a LUT


def _events(report: data.View) -> list[Value]:
    """In the order of `COUNTERS`."""
    cards = [report.first_card == rank for rank in RANKS]
    return [report.played, report.win, report.tie, report.dealer_blackjack, *cards]


def _count_of_six(m: Module, name: str, bits: Value) -> Value:
    """Plain logic, three LUTs. Written with `+`, it would become a carry chain."""
    a, b = bits[:3], bits[3:]
    odd_a, odd_b = named(m, f"{name}_odd_a", a.xor()), named(m, f"{name}_odd_b", b.xor())
    twos = named(m, f"{name}_twos", Cat(_majority(a), _majority(b), odd_a & odd_b))
    return Cat(odd_a ^ odd_b, twos.xor(), _majority(twos))


def _majority(bits: Value) -> Value:
    return bits[0] & bits[1] | bits[2] & (bits[0] | bits[1])


class _Leaf(wiring.Component):
    """Six lanes' events, added up. One clock."""

    def __init__(self) -> None:
        super().__init__(
            {
                "reports": In(data.ArrayLayout(REPORT, _LEAF_LANES)),
                "sums": Out(3).array(len(COUNTERS)),
                "done": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        events = zip(*map(_events, self.reports), strict=True)
        for counter, total, bits in zip(COUNTERS, self.sums, events, strict=True):
            m.d.sync += total.eq(_count_of_six(m, counter.name, named(m, counter.name, Cat(bits))))
        m.d.sync += self.done.eq(Cat(report.done for report in self.reports).all())
        return m


def _pairs(values: Sequence[Value]) -> list[Sequence[Value]]:
    return [values[n : n + 2] for n in range(0, len(values), 2)]


class Tally(wiring.Component):
    """`counts`, in the order of `COUNTERS`, are final when `done` rises. Low `run` clears both.

    The tree itself is never cleared. It has long drained when the next run has loaded.
    """

    def __init__(self, lanes: int) -> None:
        super().__init__(
            {
                "run": In(1),
                "reports": In(REPORT).array(lanes),
                "counts": Out(32).array(len(COUNTERS)),
                "done": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        prototype = _Leaf()
        leaves: list[Copy] = []
        idle = REPORT.const({"done": 1})
        for first in range(0, len(self.reports), _LEAF_LANES):
            m.submodules[f"leaf{len(leaves)}"] = leaf = Copy("tally_leaf", prototype)
            reports = list(self.reports[first : first + _LEAF_LANES])
            m.d.comb += leaf.reports.eq(Cat(reports, [idle] * (_LEAF_LANES - len(reports))))
            leaves.append(leaf)

        sums = [[leaf.sums[n] for leaf in leaves] for n in range(len(COUNTERS))]
        dones: list[Signal] = [leaf.done for leaf in leaves]
        level = 0
        while len(dones) > 1:
            level += 1
            sums = [
                [
                    delayed(m, f"{counter.name}_{level}_{n}", sum(pair[1:], pair[0]))
                    for n, pair in enumerate(_pairs(values))
                ]
                for counter, values in zip(COUNTERS, sums, strict=True)
            ]
            dones = [
                delayed(m, f"done_{level}_{n}", Cat(pair).all())
                for n, pair in enumerate(_pairs(dones))
            ]

        with m.If(self.run):
            m.d.sync += self.done.eq(dones[0])
            for count, (increment,) in zip(self.counts, sums, strict=True):
                m.d.sync += count.eq(count + increment)
        with m.Else():
            m.d.sync += [each.eq(0) for each in (self.done, *self.counts)]
        return m
