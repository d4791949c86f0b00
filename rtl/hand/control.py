"""The course of one run: count the shoe, check the job, load the blocks, play, finish."""

from amaranth import Cat, Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.hand import registers as reg
from .decoder import DECODER_CLOCKS
from .layouts import named


class Control(wiring.Component):
    """Every output is cleared by one clock of low `init_done`, whatever the run was doing."""

    def __init__(self) -> None:
        super().__init__(
            {
                "init_done": In(1),
                "counted": In(1),
                "verdict": In(reg.ERROR.bits),
                "loaded": In(1),
                "tallied": In(1),
                "load": Out(1),
                "play": Out(1),
                "finish": Out(1),
                "error": Out(reg.ERROR.bits),
                "clocks": Out(reg.CLOCKS.bits),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        settling = Signal(DECODER_CLOCKS)
        m.d.sync += settling.eq(Cat(self.counted, settling))
        with m.If(settling[-1] & ~self.load & ~self.finish):
            refused = named(m, "refused", self.verdict != reg.ErrorCode.NONE)
            m.d.sync += [
                self.error.eq(self.verdict),
                self.finish.eq(refused),
                self.load.eq(~refused),
            ]
        with m.If(self.load & self.loaded):
            m.d.sync += self.play.eq(1)
        with m.If(self.play & self.tallied):
            m.d.sync += self.finish.eq(1)
        with m.If(~self.finish & ~self.clocks.all()):
            m.d.sync += self.clocks.eq(self.clocks + 1)

        with m.If(~self.init_done):
            outputs = self.load, self.play, self.finish, self.error, self.clocks
            m.d.sync += [each.eq(0) for each in (settling, *outputs)]
        return m
