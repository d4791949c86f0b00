"""A block's bins."""

from amaranth import Cat, Module, Mux, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.bins import BIN_BITS, BINS, OUTCOMES, Outcome
from ..common.memories import block_ram
from ..common.wires import delayed, named, relayed, truth_table
from .layouts import CHORE, JOB, REPORT, Task, Total, later

FILING = wiring.Signature({"valid": Out(1), "bin": Out(range(BINS))})
READ_CLOCKS = 4


def _bets_won(totals: int) -> int:
    dealer, player = divmod(totals, 8)
    if player == Total.NONE:
        return 0
    if player == Total.BUST or dealer == Total.BLACKJACK:
        return -1
    return (player > dealer) - (player < dealer)


def _row_before_hands(flags: int) -> int:
    """The row of the bins, if the hands should win nothing."""
    natural, surrendered, insured, blackjack, early = (flags >> bit & 1 for bit in range(5))
    half_bets = (2 if blackjack else -1) * insured
    if surrendered and not natural:
        half_bets -= 2 if blackjack and not early else 1
    return OUTCOMES.index(Outcome(half_bets, bool(natural and not blackjack)))


class Tally(wiring.Component):
    """Pays one round a clock and counts it in its bin. Its stages are its own.

    report     It reaches `filing` after four clocks, and its bin after three more.
    chore      `PREPARE` clears a bin, and `READ` brings one to `count`. No round may be on its way.
    count      `READ_CLOCKS` after that.
    overflow   A bin wraps.
    """

    job: In(JOB)
    chore: In(CHORE)
    report: In(REPORT)
    filing: Out(FILING)
    count: Out(BIN_BITS)
    overflow: Out(1)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        report = later(m, "report", self.report, 0, 1)
        bets_2 = []
        for n, hand in enumerate(report.hands):
            totals = named(m, f"totals{n}_1", Cat(hand.total, report.dealer))
            won = named(m, f"won{n}_1", truth_table(totals, _bets_won, 2).as_signed())
            bets_2.append(delayed(m, f"bets{n}_2", Mux(hand.doubled, won.shift_left(1), won)))
        blackjack = report.dealer == Total.BLACKJACK
        flags = Cat(report.natural, report.surrendered, report.insured, blackjack)
        flags_1 = named(m, "flags_1", Cat(flags, self.job.early_surrender))
        row_3 = later(m, "row", truth_table(flags_1, _row_before_hands, 6), 1, 3)
        halves_3 = [delayed(m, f"half{n}_3", bets_2[n] + bets_2[n + 2]) for n in range(2)]
        bets_3 = named(m, "bets_3", halves_3[0] + halves_3[1])

        chore, column_3 = self.chore, later(m, "column", report.column, 1, 3)
        round_bin = Cat(column_3, (row_3 + bets_3.shift_left(1))[:6])
        m.d.sync += [
            self.filing.valid.eq(later(m, "valid", report.valid, 1, 3)),
            self.filing.bin.eq(Mux(chore.task == Task.NONE, round_bin, chore.address)),
        ]
        self._count(m, platform, clear_4=delayed(m, "clear_4", chore.task == Task.PREPARE))
        return m

    def _count(self, m: Module, platform: object, clear_4: Value) -> None:
        """Read at stage 4, and write at 6. So a read misses the last two rounds' writes."""
        m.submodules.bins = bins = block_ram(platform, BIN_BITS, BINS)
        read = bins.read_port()
        write = bins.write_port()
        at_4 = self.filing
        at_5 = relayed(m, "at_5", at_4)
        at_6 = relayed(m, "at_6", at_5)
        same_as_last = delayed(m, "same_as_last_5", at_5.valid & (at_5.bin == at_4.bin))
        same_as_the_one_before = delayed(m, "same_as_before_5", at_6.valid & (at_6.bin == at_4.bin))
        clear_5 = delayed(m, "clear_5", clear_4)

        # The one before has left its sum in `count`. The last is counted again.
        found_5 = Mux(same_as_the_one_before, self.count, read.data)
        old_6 = delayed(m, "old_6", Mux(clear_5, 0, found_5))
        more_6 = delayed(m, "more_6", Mux(at_5.valid, 1 + same_as_last, 0))
        sum_6 = named(m, "sum_6", old_6 + more_6)
        m.d.sync += Cat(self.count, self.overflow).eq(sum_6)
        m.d.comb += [
            read.addr.eq(at_4.bin),
            write.addr.eq(at_6.bin),
            write.data.eq(sum_6),
            write.en.eq(delayed(m, "writes_6", at_5.valid | clear_5)),
        ]
