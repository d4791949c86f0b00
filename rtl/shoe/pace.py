"""What a block's shoes have in common: their depth, their cut card and their shuffles."""

from amaranth import Cat, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.geometry import LANES_A_BLOCK, SHOES_A_LANE
from ...model.shoe.job import DECK
from ...model.shoe.strategy import RATES_AT, WORD_BITS
from ..common.memories import block_ram
from ..common.wires import delayed, named, truth_table
from .layouts import CHORE, ORDERS, PLACE, SLOT, TURN, Task, later

_DRAINING_TURNS = 8  # a card takes two to become a report, which waits four and is tallied in one


class Pace(wiring.Component):
    """Deals a turn every eight clocks, and shuffles when the last shoe has ended.

    Without a hole card it rests before every three cards, so that the tally misses no round.

    orders        `run` must have been low for 16 clocks when it rises.
    chore         `STORE` writes the rates.
    busy_12       Some lane's shoe awaits a card.
    dealing_0     The turn deals.
    reshuffled_4  Its card is the first after the shoes ran out.
    visited       The lane whose reports the tally takes: each for eight clocks in turn.
    done          Every shuffle is played, and tallied.
    """

    orders: In(ORDERS)
    chore: In(CHORE)
    busy_12: In(1)
    dealing_0: Out(1)
    turn: Out(TURN)
    reshuffled_4: Out(1)
    visited: Out(range(LANES_A_BLOCK))
    done: Out(1)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        run, job, turn, dealing = self.orders.run, self.orders.job, self.turn, self.dealing_0
        # The slots go round between runs too, so that the lanes clear all their shoes.
        slot, running = Signal(SLOT, name="slot_0"), delayed(m, "running", run)
        clock = Cat(slot, self.visited)
        m.d.sync += clock.eq(Mux(run & ~running, 0, clock + 1))
        turn_ends = delayed(m, "turn_ends", running & (slot == SHOES_A_LANE - 2))

        playing = Signal()
        fresh = Signal()  # until the end of a shuffle's first card
        reshuffled = Signal()
        beat = Signal(2)  # turns since the shuffle; without a hole card, 0 is a rest
        left = Signal(PLACE)
        last = Signal(PLACE)
        shuffles = Signal.like(job.shuffles)
        drained = Signal(range(_DRAINING_TURNS + 1))
        ended = self._all_ended(m, slot, after_rest=~job.hole_card & (beat == 1))
        shuffle = delayed(m, "shuffle", ~playing | dealing & ~fresh & ended)
        more = delayed(m, "more", shuffles != job.shuffles)
        empty = delayed(m, "empty", last == 0)

        with m.If(turn_ends):
            with m.If(shuffle):
                m.d.sync += [beat.eq(0), fresh.eq(more), playing.eq(more), reshuffled.eq(0)]
                m.d.sync += [dealing.eq(more & job.hole_card), shuffles.eq(shuffles + more)]
                m.d.sync += drained.eq(drained + (~more & ~self.done))
            with m.Else():
                m.d.sync += [beat.eq(beat + 1), dealing.eq(job.hole_card | (beat != 3))]
                with m.If(dealing):
                    m.d.sync += [fresh.eq(0), reshuffled.eq(empty)]
            with m.If(shuffle | dealing & empty):
                m.d.sync += [
                    left.eq(truth_table(job.decks, lambda decks: DECK * decks, PLACE)),
                    last.eq(truth_table(job.decks, lambda decks: DECK * decks - 1, PLACE)),
                ]
            with m.Elif(dealing):
                m.d.sync += [left.eq(last), last.eq(last - 1)]
        with m.If(~running):
            m.d.sync += [each.eq(0) for each in (playing, fresh, dealing, shuffles, drained)]
        m.d.sync += self.done.eq(drained == _DRAINING_TURNS)

        cut_1 = Signal()
        m.d.sync += cut_1.eq(cut_1 & ~fresh | dealing & (last <= job.behind_cut))
        m.d.sync += [
            turn.slot_1.eq(slot),
            turn.dealing_1.eq(dealing),
            turn.left_1.eq(left),
            turn.last_1.eq(last),
        ]
        m.d.comb += [
            turn.dealing_4.eq(later(m, "dealing", turn.dealing_1, 1, 4)),
            turn.dealing_9.eq(later(m, "dealing", turn.dealing_4, 4, 9)),
            turn.dealing_11.eq(later(m, "dealing", turn.dealing_9, 9, 11)),
            turn.cut_11.eq(later(m, "cut", cut_1, 1, 11)),
            turn.begin_11.eq(later(m, "begin", fresh, 8, 11)),
            self.reshuffled_4.eq(later(m, "reshuffled", reshuffled & dealing, 0, 4)),
        ]
        # A hole card, or the card that stands in for it, is dealt but unseen.
        self._read_rate(m, platform, slot, unseen=Mux(dealing & ~job.hole_card, last, left))
        return m

    def _all_ended(self, m: Module, slot: Signal, after_rest: Value) -> Value:
        """Late in a turn that deals: whether no shoe took the last such turn's card."""
        busy = Signal()
        quiet = Signal()
        quiet_before = Signal()
        m.d.sync += busy.eq(busy | self.busy_12)
        with m.If(slot == 12 % SHOES_A_LANE):
            m.d.sync += [busy.eq(self.busy_12), quiet.eq(~busy), quiet_before.eq(quiet)]
        # A rest must not bring the news sooner, or the shuffles would depend on where it falls.
        return named(m, "all_ended", Mux(after_rest, quiet_before, quiet))

    def _read_rate(self, m: Module, platform: object, slot: Signal, unseen: Value) -> None:
        chore = self.chore
        m.submodules.rates = rates = block_ram(platform, WORD_BITS, 1 << PLACE)
        read = rates.read_port()
        write = rates.write_port()
        m.d.comb += [
            write.en.eq((chore.task == Task.STORE) & (chore.address[PLACE:] == RATES_AT >> PLACE)),
            write.addr.eq(chore.address),
            write.data.eq(chore.word),
            read.addr.eq(unseen),
        ]
        with m.If(slot == 5):
            m.d.sync += self.turn.rate_6.eq(read.data)
