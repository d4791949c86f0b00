"""Watches what goes into every block and comes out of every lane, against the golden reference."""

from dataclasses import dataclass

from cocotb.triggers import FallingEdge
from cocotb.utils import get_sim_time

from holecard.model.cards import RANK_NAMES
from holecard.model.engine import lfsr
from holecard.model.hand import reference
from holecard.model.hand.card_table import Entry, card_table
from holecard.model.hand.counts import EVENTS
from holecard.model.rules import Outcome
from holecard.rtl.hand.layouts import JOB, RANK, REPORT, TABLE_WRITE
from tb.harness.packing import job_bits

_OUTCOMES = {
    "wins": Outcome.WIN,
    "ties": Outcome.TIE,
    "dealer_blackjacks": Outcome.DEALER_BLACKJACK,
}
_GAME = 1 << REPORT["games"].offset
_DONE = 1 << REPORT["done"].offset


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


def _fields_in(layout, bits):
    """The names of those that are not 0."""
    raised = (name for name, field in layout if (bits >> field.offset) % (1 << field.width))
    return ", ".join(f"`{name}`" for name in raised)


class LaneChecker:
    """Give it a lane's `report` and `taken` every clock. It keeps the first difference."""

    def __init__(self, games, block=0, lane=0):
        self._games = iter(games)
        self._next = next(self._games, None)
        self._place = block, lane
        self._cards = []
        self._started_ns = 0
        self.played = 0
        self.done = False
        self.difference = None

    def see(self, report, taken):
        if report & _GAME:
            fields = REPORT.from_bits(report)
            rtl = _in_words(self._cards, _result(fields), fields.first_card)
            self._compare(rtl, self._expected(), self._started_ns)
            self._cards, self._next = [], next(self._games, None)
            self.played += 1
        elif stray := report & ~_DONE:
            rtl = f"raises {_fields_in(REPORT, stray)} in a clock without `games`"
            self._compare(rtl, "reports each game once, in one clock")
        if bool(report & _DONE) != self.done:
            if self.done:
                self._compare("drops `done`", "holds it")
            elif self._next:
                total = self.played + 1 + sum(1 for _ in self._games)
                self._compare(f"stops early: `done` after {self.played} games", f"plays {total}")
            self.done = not self.done
        if taken:
            if not self._cards:
                self._started_ns = int(get_sim_time("ns"))
            self._cards.append(taken)

    def finish(self):
        if self._next:
            rtl = _in_words(self._cards, "never finishes")
            self._compare(rtl, self._expected(), self._started_ns)
        elif not self.done:
            self._compare("never raises `done`", self._expected(), self._started_ns)
        return self.difference

    def _expected(self):
        if game := self._next:
            return _in_words(game.cards, _result(game.events), game.first_card)
        return "has played all its games"

    def _compare(self, rtl, model, time_ns=None):
        if rtl != model and not self.difference:
            time_ns = int(get_sim_time("ns")) if time_ns is None else time_ns
            self.difference = Difference(*self._place, self.played, time_ns, rtl, model)


class GameMonitor:
    """Checks one run on all blocks. `blocks` are their handles in the simulator."""

    def __init__(self, blocks, job, seed_words, geometry):
        def checker(*place):
            return LaneChecker(reference.lane_games(job, seed_words, geometry, *place), *place)

        self._blocks = [
            (handle, [checker(block, lane) for lane in range(geometry.lanes)])
            for block, handle in enumerate(blocks)
        ]
        self.lanes = [lane for _, lanes in self._blocks for lane in lanes]

    async def watch(self, clk):
        while True:
            await FallingEdge(clk)
            for block, lanes in self._blocks:
                # A pipeline that is draining reports what nobody counts.
                if not block.orders_run.value:
                    continue
                reports, taken = int(block.reports.value), int(block.taken.value)
                for lane in lanes:
                    reports, report = divmod(reports, 1 << REPORT.size)
                    taken, card = divmod(taken, 1 << RANK)
                    lane.see(report, card)

    def differences(self):
        """Each lane's first, lowest block first. Call it when the run is over."""
        return sorted(filter(None, (lane.finish() for lane in self.lanes)))


class LoadMonitor:
    """Checks what the blocks start from, so that no lane is blamed for what it was given."""

    def __init__(self, blocks, job, seed_words):
        self._blocks, self._job, self._seed_words = blocks, job, seed_words
        self._table = {}
        self._starts = {}  # each block's job and first random word

    async def watch(self, clk):
        first = self._blocks[0]
        while len(self._starts) < len(self._blocks):
            await FallingEdge(clk)
            write = TABLE_WRITE.from_bits(int(first.table_write.value))
            if write.valid:
                self._table[write.address] = Entry(write.entry.rank, write.entry.ordinal)
            if self._starts or first.orders_run.value:
                for index, block in enumerate(self._blocks):
                    if index not in self._starts and block.orders_run.value:
                        self._starts[index] = (
                            int(block.orders_job.value),
                            int(block.bank.word.value),
                        )

    def fault(self):
        for address, entry in enumerate(card_table(self._job.shoe)):
            if (written := self._table.get(address, "nothing")) != entry:
                return (
                    f"Address {address} of the card table gets {written}, not {entry}: "
                    "look at the census and the loader."
                )
        for index in range(len(self._blocks)):
            if index not in self._starts:
                return f"`play` never reaches block {index}: look at the engine's wiring."
            job, word = self._starts[index]
            if wrong := job ^ job_bits(self._job):
                return f"The job is wrong in {_fields_in(JOB, wrong)}: look at the decoder."
            if word != next(lfsr.words(lfsr.first_state(self._seed_words, index))):
                return f"Block {index} starts from the wrong random word: look at the seeder."
        return None
