"""Watches every lane of the engine and holds each game against the golden reference."""

from dataclasses import dataclass

from cocotb.triggers import FallingEdge
from cocotb.utils import get_sim_time

from holecard.model.cards import RANK_NAMES
from holecard.model.hand import reference
from holecard.model.hand.counts import EVENTS
from holecard.model.rules import Outcome
from holecard.rtl.hand.layouts import RANK, REPORT

_OUTCOMES = {
    "wins": Outcome.WIN,
    "ties": Outcome.TIE,
    "dealer_blackjacks": Outcome.DEALER_BLACKJACK,
}
_GAME = 1 << REPORT["games"].offset


@dataclass(frozen=True, order=True)
class Difference:
    block: int
    lane: int
    game: int
    time_ns: int
    rtl: str
    model: str


def _in_words(cards, result, first_card=0):
    def name(rank):
        return RANK_NAMES.get(rank, f"rank {rank}")

    counted = f", counts first card {name(first_card)}" if first_card else ""
    return f"draws {','.join(map(name, cards[:40])) or 'nothing'}: {result}{counted}"


def _result(events):
    """From the counters that a game adds to."""
    raised = [name for name in EVENTS if events[name] and name != "games"]
    outcome = " and ".join(_OUTCOMES[name].value for name in raised if name in _OUTCOMES)
    others = "".join(f", counts {name}" for name in raised if name not in _OUTCOMES)
    return (outcome or Outcome.LOSS.value) + others


class LaneChecker:
    """Give it a lane's `report` and `taken` every clock. It keeps the first difference."""

    def __init__(self, games, block=0, lane=0):
        self._games = iter(games)
        self._place = block, lane
        self._cards = []
        self._started_ns = 0
        self.played = 0
        self.difference = None

    def see(self, report, taken):
        if report & _GAME:
            fields = REPORT.from_bits(report)
            self._compare(_in_words(self._cards, _result(fields), fields.first_card))
            self._cards = []
            self.played += 1
        if taken:
            if not self._cards:
                self._started_ns = int(get_sim_time("ns"))
            self._cards.append(taken)

    def finish(self):
        self._compare(_in_words(self._cards, "never finishes"), at_end=True)
        return self.difference

    def _compare(self, rtl, at_end=False):
        game = next(self._games, None)
        if self.difference or (game is None and at_end):
            return
        model = "has played all its games"
        if game:
            model = _in_words(game.cards, _result(game.events), game.first_card)
        if rtl != model:
            self.difference = Difference(*self._place, self.played, self._started_ns, rtl, model)


class GameMonitor:
    """Checks one run on all blocks. `blocks` are their handles in the simulator."""

    def __init__(self, blocks, job, seed_words, geometry):
        self._blocks = [
            (
                handle,
                [
                    LaneChecker(
                        reference.lane_games(job, seed_words, geometry, block, lane), block, lane
                    )
                    for lane in range(geometry.lanes)
                ],
            )
            for block, handle in enumerate(blocks)
        ]

    async def watch(self, clk):
        while True:
            await FallingEdge(clk)
            for block, lanes in self._blocks:
                if (
                    not block.orders_run.value
                ):  # a pipeline that is draining reports what nobody counts
                    continue
                reports, taken = int(block.reports.value), int(block.taken.value)
                for lane in lanes:
                    reports, report = divmod(reports, 1 << REPORT.size)
                    taken, card = divmod(taken, 1 << RANK)
                    lane.see(report, card)

    def differences(self):
        """Each lane's first, lowest block first. Call it once, when the run is over."""
        return sorted(filter(None, (lane.finish() for _, lanes in self._blocks for lane in lanes)))
