"""One set of counters for all lanes.

Counters in every block are what filled the original chip. Here lanes only report events, and a
pipelined tree adds up each clock's.
"""

import operator

from amaranth import Cat, Elaboratable, Module, ResetInserter, Value
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.hand.counts import COUNTERS, EVENTS, FIRST_CARDS
from ..common.wires import named, outputs_for, replicate, tree
from .layouts import REPORT

_LEAF_LANES = 6  # the inputs of a LUT


def _increments(report: data.View) -> dict[str, Value]:
    """One bit for each counter register."""
    events = {register.name: report[event] for event, register in EVENTS.items()}
    return events | {card.name: report.first_card == rank for rank, card in FIRST_CARDS.items()}


def _count_of_six(m: Module, name: str, bits: Value) -> Value:
    """Plain logic, three LUTs. Written with `+`, it would become a carry chain."""
    a, b = bits[:3], bits[3:]
    odd_a, odd_b = named(m, f"{name}_odd_a", a.xor()), named(m, f"{name}_odd_b", b.xor())
    twos = named(m, f"{name}_twos", Cat(_majority(a), _majority(b), odd_a & odd_b))
    return Cat(odd_a ^ odd_b, twos.xor(), _majority(twos))


def _majority(bits: Value) -> Value:
    return bits[0] & bits[1] | bits[2] & (bits[0] | bits[1])


class _Leaf(wiring.Component):
    """Six lanes' events added up, and whether all are done, one clock later."""

    reports: In(data.ArrayLayout(REPORT, _LEAF_LANES))
    sums: Out(outputs_for(COUNTERS, bits=3))
    done: Out(1)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        lanes = [_increments(report) for report in self.reports]
        for name in self.sums.signature.members:
            bits = named(m, name, Cat(lane[name] for lane in lanes))
            m.d.sync += getattr(self.sums, name).eq(_count_of_six(m, name, bits))
        m.d.sync += self.done.eq(Cat(report.done for report in self.reports).all())
        return m


class Tally(wiring.Component):
    """Adds up the lanes' reports.

    run       One low clock clears the outputs. The tree needs no clearing: it has long drained
              when the next run has loaded.
    reports   They reach the counters after two clocks, and one more for each doubling of six lanes.
    counters  The registers of those names.
    done      Every lane is done, and the counters are final.
    """

    def __init__(self, lanes: int) -> None:
        super().__init__(
            {
                "run": In(1),
                "reports": In(REPORT).array(lanes),
                "counters": Out(outputs_for(COUNTERS)),
                "done": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Elaboratable:
        m = Module()
        leaves: list[wiring.Component] = []
        idle = REPORT.const({"done": 1})
        for first in range(0, len(self.reports), _LEAF_LANES):
            m.submodules[f"leaf{len(leaves)}"] = leaf = replicate(platform, "tally_leaf", _Leaf)
            reports = list(self.reports[first : first + _LEAF_LANES])
            m.d.comb += leaf.reports.eq(Cat(reports, [idle] * (_LEAF_LANES - len(reports))))
            leaves.append(leaf)

        for name in self.counters.signature.members:
            count = getattr(self.counters, name)
            increment = tree(m, name, [getattr(leaf.sums, name) for leaf in leaves], operator.add)
            m.d.sync += count.eq(count + increment)
        m.d.sync += self.done.eq(tree(m, "done", [leaf.done for leaf in leaves], operator.and_))
        return ResetInserter(~self.run)(m)
