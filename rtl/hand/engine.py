"""The whole engine.

card SRAM -> census -> loader --+
seed SRAM -> seeder ------------+--> blocks --> tally --> registers
registers -> decoder -----------+
"""

from amaranth import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import Out

from ...model.hand import registers as reg
from ...model.hand.geometry import Geometry
from ..common.memories import Sram
from ..common.registers import Pio
from ..common.seeder import Seeder
from ..common.shared import Copy
from .block import block_for
from .control import Control
from .decoder import Decoder
from .layouts import avalon_agent, delayed
from .loader import Census, Loader
from .tally import Tally

# The broadcast passes a register before each row of blocks, so no wire crosses the chip.
BLOCKS_PER_ROW = 8


class Engine(wiring.Component):
    """Three Avalon-MM agents on one clock, with a synchronous reset."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry
        super().__init__(
            {
                region.name: Out(avalon_agent(region, waitrequest=region != reg.PIO))
                for region in reg.MAP.regions
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        geometry = self._geometry
        m.submodules.registers = pio = Pio(geometry)
        m.submodules.card_sram = card_sram = Sram(reg.CARDS)
        m.submodules.seed_sram = seed_sram = Sram(reg.SEEDS)
        m.submodules.census = census = Census()
        m.submodules.decoder = decoder = Decoder()
        m.submodules.loader = loader = Loader()
        m.submodules.seeder = seeder = Seeder(geometry.blocks)
        m.submodules.control = control = Control()
        m.submodules.tally = tally = Tally(geometry.total_lanes)
        for outside, agent in (self.pio, pio), (self.cards, card_sram), (self.seeds, seed_sram):
            wiring.connect(m, wiring.flipped(outside), agent.bus)

        for sram, reader in (card_sram, census), (seed_sram, seeder):
            m.d.comb += [
                reader.run.eq(pio.init_done),
                sram.borrowed.eq(pio.init_done & ~reader.done),
                sram.address.eq(reader.address),
                reader.word.eq(sram.word),
            ]
        m.d.comb += [
            census.start_point.eq(pio.settings.mem_start_point),
            decoder.settings.eq(pio.settings),
            decoder.shoe_points.eq(census.points),
            decoder.bad_card.eq(census.bad_card),
            loader.run.eq(control.load),
            loader.cards.eq(census.cards),
            [mine.eq(theirs) for mine, theirs in zip(loader.counts, census.counts, strict=True)],
            control.init_done.eq(pio.init_done),
            control.counted.eq(census.done),
            control.verdict.eq(decoder.error),
            control.loaded.eq(loader.done & seeder.done),
            control.tallied.eq(tally.done),
            tally.run.eq(control.play & pio.init_done),
            pio.finish_simuls.eq(control.finish),
            pio.error.eq(control.error),
            pio.clocks.eq(control.clocks),
        ]
        for counter, count in zip(reg.COUNTERS, tally.counts, strict=True):
            m.d.comb += getattr(pio, counter.name).eq(count)

        row = {
            "run": control.play,
            "job": decoder.job,
            "table_write": loader.write,
            "seed_valid": seeder.valid,
            "seed_block": seeder.block,
            "seed_bits": seeder.bits,
        }
        prototype = block_for(geometry)
        for index in range(geometry.blocks):
            number, column = divmod(index, BLOCKS_PER_ROW)
            if column == 0:
                before = row
                row = {name: delayed(m, f"row{number}_{name}", wire) for name, wire in row.items()}
            m.submodules[f"block{index}"] = block = Copy("block", prototype)
            chosen = before["seed_valid"] & (before["seed_block"] == index)
            m.d.comb += [
                block.run.eq(row["run"]),
                block.job.eq(row["job"]),
                block.table_write.eq(row["table_write"]),
                block.seeding.eq(delayed(m, f"block{index}_seeding", chosen)),
                block.seed_bits.eq(row["seed_bits"]),
            ]
            for lane, report in enumerate(block.reports):
                m.d.comb += tally.reports[index * geometry.lanes + lane].eq(report)
        return m
