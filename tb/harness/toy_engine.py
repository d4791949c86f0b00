"""The least that `WishboneEngine` can wrap: two small memories, one of which often stalls."""

from types import SimpleNamespace

from amaranth import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import Out

from holecard.model.engine.registers import Region
from holecard.rtl.common.memories import Sram
from holecard.rtl.common.wires import avalon_agent

QUICK, SLOW = REGIONS = Region("quick", 0xFF200000, 4), Region("slow", 0xC4000000, 3)
LONGEST_STALL = 8


class ToyEngine(wiring.Component):
    quick: Out(avalon_agent(QUICK))
    slow: Out(avalon_agent(SLOW))

    geometry = SimpleNamespace(engine=SimpleNamespace(registers=SimpleNamespace(regions=REGIONS)))

    def elaborate(self, platform):
        m = Module()
        timer = Signal(range(2 * LONGEST_STALL))
        m.d.sync += timer.eq(timer + 1)
        for region in REGIONS:
            m.submodules[region.name] = sram = Sram(region)
            wiring.connect(m, wiring.flipped(getattr(self, region.name)), sram.bus)
            m.d.comb += sram.reader.borrow.eq(timer[-1] & (region == SLOW))
        return m
