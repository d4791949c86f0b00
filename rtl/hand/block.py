"""The unit that is repeated across the chip."""

from amaranth import Module
from amaranth.lib import wiring

from ...model.hand.card_table import ADDRESS_BITS
from ...model.hand.geometry import FSM, Geometry
from ..common.lfsr import LfsrBank
from ..common.memories import CardMemory
from .fsm import GameFsm
from .lane import Lane
from .layouts import block_signature


class FsmBlock(wiring.Component):
    """An LFSR bank picks addresses in a card memory, and the FSM plays what it finds there."""

    def __init__(self) -> None:
        super().__init__(block_signature(1))

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.bank = bank = LfsrBank()
        m.submodules.memory = memory = CardMemory()
        m.submodules.fsm = fsm = GameFsm()
        m.d.comb += [
            bank.seeding.eq(self.seeding),
            bank.seed_bits.eq(self.seed_bits),
            bank.step.eq(fsm.fetch),
            memory.write.eq(self.table_write),
            memory.address.eq(bank.word),
            fsm.run.eq(self.run),
            fsm.job.eq(self.job),
            fsm.entry.eq(memory.entry),
            self.reports[0].eq(fsm.report),
            self.taken[0].eq(fsm.taken),
        ]
        return m


class PipelinedBlock(wiring.Component):
    """An LFSR bank steps every clock. Each lane has ten of its bits and a card memory."""

    def __init__(self, lanes: int) -> None:
        super().__init__(block_signature(lanes))

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.bank = bank = LfsrBank()
        m.d.comb += [
            bank.seeding.eq(self.seeding),
            bank.seed_bits.eq(self.seed_bits),
            bank.step.eq(self.run),
        ]
        for n, report in enumerate(self.reports):
            m.submodules[f"memory{n}"] = memory = CardMemory()
            m.submodules[f"lane{n}"] = lane = Lane()
            m.d.comb += [
                memory.write.eq(self.table_write),
                memory.address.eq(bank.word.word_select(n, ADDRESS_BITS)),
                lane.run.eq(self.run),
                lane.job.eq(self.job),
                lane.entry.eq(memory.entry),
                report.eq(lane.report),
                self.taken[n].eq(lane.taken),
            ]
        return m


def block_for(geometry: Geometry) -> wiring.Component:
    return FsmBlock() if geometry.core == FSM else PipelinedBlock(geometry.lanes)
