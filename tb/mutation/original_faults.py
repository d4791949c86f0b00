"""The original design's mistakes, put into ours on purpose."""

import inspect
import sys

from holecard.rtl.toolchain.verilog import Exporter
from tb.harness.units import UNITS

# (unit, fault): the Amaranth source as it is, and as it is with the fault.
FAULTS = {
    ("fsm", "aces are always 11"): (
        "player, players_card)",
        "player, Mux(players_card == 1, 11, players_card))",
    ),
    ("lane", "aces are always 11"): ("hand, rank)", "hand, Mux(rank == 1, 11, rank))"),
    ("fsm", "the policy sees the hole card"): (
        "job.policy.hard",
        "Mux(theirs < 17, 12, job.policy.hard)",
    ),
    # This lane has no hole card yet while the player decides. The next candidate becomes it.
    ("lane", "the policy sees the hole card"): (
        "job.policy.hard",
        "Mux(entry_2.rank + job.dealer.hard < 17, 12, job.policy.hard)",
    ),
    ("fsm", "a rejected draw counts as a game"): (
        "State.PEEK, State.HOLE_FETCH)",
        "State.PEEK, State.REPORT)",
    ),
    ("lane", "a rejected draw counts as a game"): (
        "~run_2 | counted",
        "~run_2 | counted | run_3 & ~done & ~take & first_of_turn & ~players_turn",
    ),
    ("fsm", "the wrong card is marked as drawn"): (
        "write_rank.eq(card)",
        "write_rank.eq(self.entry.rank)",
    ),
    ("lane", "the wrong card is marked as drawn"): (
        "write_rank.eq(rank)",
        "write_rank.eq(entry_2.rank)",
    ),
}


def faulty_verilog(name, fault):
    right, wrong = FAULTS[name, fault]
    component = UNITS[name].make
    module = sys.modules[component.__module__]
    source = inspect.getsource(module)
    assert source.count(right) == 1, f"the source has changed: plant {fault!r} anew"
    namespace = {"__name__": module.__name__, "__package__": module.__package__}
    exec(source.replace(right, wrong), namespace)
    return Exporter().convert(namespace[component.__name__](), "unit", reset=False)
