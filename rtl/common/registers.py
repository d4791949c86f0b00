"""The registers, behind one Avalon-MM agent."""

from amaranth import Module, Mux, Signal
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.hand import registers as reg
from ...model.hand.geometry import Geometry
from ..hand.layouts import avalon_agent

SETTINGS = data.StructLayout({register.name: register.bits for register in reg.SETTINGS})


class Pio(wiring.Component):
    """`model.registers.REGISTERS`. It never waits, and other addresses read as 0.

    `settings` follow their registers until `init_done` rises and then hold, so a write during a
    run belongs to the next one. Results read as 0 from the clock after `init_done` is cleared.
    """

    def __init__(self, geometry: Geometry) -> None:
        self._constants = geometry.constants
        super().__init__(
            {
                "bus": Out(avalon_agent(reg.PIO, waitrequest=False)),
                "init_done": Out(1),
                "settings": Out(SETTINGS),
                **{register.name: In(register.bits) for register in reg.MAP.results},
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        bus = self.bus
        stored = {reg.INIT_DONE: self.init_done}
        for register in reg.SETTINGS:
            stored[register] = Signal(register.bits, init=register.reset, name=register.name)
            with m.If(~self.init_done):
                m.d.sync += self.settings[register.name].eq(stored[register])

        for register, value in stored.items():
            for byte, low in enumerate(range(0, register.bits, 8)):
                with m.If(bus.write & (bus.address == register.word) & bus.byteenable[byte]):
                    m.d.sync += value[low : low + 8].eq(bus.writedata[low : low + 8])

        results = {
            each: Mux(self.init_done, getattr(self, each.name), 0) for each in reg.MAP.results
        }
        with m.If(bus.read), m.Switch(bus.address):
            for register, value in (stored | results | self._constants).items():
                with m.Case(register.word):
                    m.d.sync += bus.readdata.eq(value)
            with m.Default():
                m.d.sync += bus.readdata.eq(0)
        return m
