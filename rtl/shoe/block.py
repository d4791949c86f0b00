"""The unit that is repeated across the chip."""

from amaranth import Cat, Module, Mux
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out, connect, flipped

from ...model.shoe.bins import BIN_BITS
from ...model.shoe.geometry import BANKS_A_BLOCK, LANES_A_BLOCK, PICK_BITS
from ..common.lfsr import FEEDBACK, LfsrBank
from ..common.wires import delayed, named, replicate
from .lane import Lane
from .layouts import CHORE, ORDERS, RANK
from .pace import Pace
from .shoes import Shoes
from .tally import FILING, Tally


class Block(wiring.Component):
    """Four lanes with their shoes, all at one depth, and one tally for them.

    chore, seeding, seed  They fill the memories and each bank, before `orders.run` rises.
    count, overflow       The tally's.
    ran_out               How many lanes take a card from a shoe that has just run out.
    done                  Every round is in its bin.
    cards_4, takes_5      For a bench or a waveform: each lane's card, and whether it is played,
    firsts_5, filing      whether it begins a round, and the bin that the tally has found.
    """

    orders: In(ORDERS)
    chore: In(CHORE)
    seeding: In(BANKS_A_BLOCK)
    seed: In(FEEDBACK)
    count: Out(BIN_BITS)
    overflow: Out(1)
    ran_out: Out(range(LANES_A_BLOCK + 1))
    done: Out(1)
    cards_4: Out(data.ArrayLayout(RANK, LANES_A_BLOCK))
    takes_5: Out(LANES_A_BLOCK)
    firsts_5: Out(LANES_A_BLOCK)
    filing: Out(FILING)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.pace = pace = Pace()
        m.submodules.tally = tally = Tally()
        words = []
        for n, seeding in enumerate(self.seeding):
            m.submodules[f"bank{n}"] = bank = LfsrBank()
            m.d.comb += [
                bank.seed.valid.eq(seeding),
                bank.seed.bits.eq(self.seed),
                bank.step.eq(pace.dealing_0),
            ]
            words.append(bank.word)
        picks_1 = delayed(m, "picks_1", Cat(words))

        lanes = []
        for n in range(LANES_A_BLOCK):
            m.submodules[f"shoes{n}"] = shoes = replicate(platform, "shoes", Shoes)
            m.submodules[f"lane{n}"] = lane = replicate(platform, "lane", Lane)
            connect(m, flipped(self.orders), lane.orders)
            connect(m, pace.turn, shoes.turn, lane.turn)
            m.d.comb += [
                shoes.chore.eq(self.chore),
                shoes.pick_1.eq(picks_1.word_select(n, PICK_BITS)),
                lane.chore.eq(self.chore),
                lane.card_4.eq(shoes.card_4),
                lane.filed_11.eq(pace.visited == n),
                self.cards_4[n].eq(shoes.card_4),
                self.takes_5[n].eq(lane.deal_5.to_player | lane.deal_5.to_dealer),
                self.firsts_5[n].eq(lane.deal_5.first),
            ]
            with m.If(lane.filed_11):
                m.d.comb += tally.report.eq(lane.report_11)
            lanes.append(lane)

        busy = named(m, "busy", Cat(lane.busy_12 for lane in lanes))
        m.d.sync += self.ran_out.eq(Mux(pace.reshuffled_4, sum(busy), 0))
        connect(m, flipped(self.orders), pace.orders)
        connect(m, flipped(self.filing), tally.filing)
        m.d.comb += [
            pace.chore.eq(self.chore),
            pace.busy_12.eq(busy.any()),
            tally.job.eq(self.orders.job),
            tally.chore.eq(self.chore),
            self.count.eq(tally.count),
            self.overflow.eq(tally.overflow),
            self.done.eq(pace.done),
        ]
        return m
