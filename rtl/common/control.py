"""The course of one run: count the shoe, check the job, load the blocks, play, finish."""

from amaranth import Cat, Elaboratable, Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.engine.registers import ERROR, STATUS
from .wires import named, outputs_for


class Control(wiring.Component):
    """Takes each step a clock after the one before is done. An output stays once it has risen.

    init_done  One low clock clears every output, whatever the run was doing.
    counted    The shoe is counted.
    verdict    An error code, or 0. It is read `verdict_clocks` after `counted` rises.
    load       There was no error: fill the blocks.
    loaded     They are full. It is ignored before `load`.
    play       Let them play.
    tallied    Every game is counted. It is ignored before `play`.
    status     The registers of those names.
    """

    init_done: In(1)
    counted: In(1)
    verdict: In(ERROR.bits)
    load: Out(1)
    loaded: In(1)
    play: Out(1)
    tallied: In(1)
    status: Out(outputs_for(STATUS))

    def __init__(self, verdict_clocks: int) -> None:
        self._verdict_clocks = verdict_clocks
        super().__init__()

    def elaborate(self, platform: object) -> Elaboratable:
        m = Module()
        finish, clocks = self.status.finish_simuls, self.status.clocks
        settling = Signal(self._verdict_clocks)
        m.d.sync += settling.eq(Cat(self.counted, settling))
        with m.If(settling[-1] & ~self.load & ~finish):
            refused = named(m, "refused", self.verdict != 0)
            m.d.sync += [
                self.status.error.eq(self.verdict),
                finish.eq(refused),
                self.load.eq(~refused),
            ]
        with m.If(self.load & self.loaded):
            m.d.sync += self.play.eq(1)
        with m.If(self.play & self.tallied):
            m.d.sync += finish.eq(1)
        with m.If(~finish & ~clocks.all()):
            m.d.sync += clocks.eq(clocks + 1)
        return ResetInserter(~self.init_done)(m)
