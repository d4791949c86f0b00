"""A UART: eight data bits, lowest first, no parity and one stop bit."""

from amaranth import Cat, Module, Signal
from amaranth.lib import stream, wiring
from amaranth.lib.cdc import FFSynchronizer
from amaranth.lib.wiring import In, Out

_FRAME_BITS = 10


def _bit_timer(m: Module, clocks_a_bit: float, running: Signal, first: float) -> Signal:
    """High for one clock when `running` has been high for `first` bits, and then once a bit.

    It counts in fractions of a clock: a whole divider would be 2% off at 3 Mbaud and 50 MHz.
    """
    width = int(clocks_a_bit).bit_length() + 10  # the rate is right to 0.05%
    step = round((1 << width) / clocks_a_bit)
    phase = Signal(width)
    tick = Signal()
    with m.If(running):
        m.d.sync += Cat(phase, tick).eq(phase - step)
    with m.Else():
        m.d.sync += [phase.eq(int(first * (1 << width)) - step), tick.eq(0)]
    return tick


class Receiver(wiring.Component):
    """Samples the middle of each bit.

    rx     The line, which may change at any time.
    data   Each byte, for one clock, in the middle of its stop bit. It cannot wait.
    fault  One clock, in place of a byte that has no stop bit.
    """

    rx: In(1, init=1)
    data: Out(stream.Signature(8, always_ready=True))
    fault: Out(1)

    def __init__(self, clocks_a_bit: float) -> None:
        self._clocks_a_bit = clocks_a_bit
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        line = Signal(init=1)
        earlier = Signal(init=1)
        m.submodules.synchroniser = FFSynchronizer(self.rx, line, init=1)
        busy = Signal()
        bits_left = Signal(range(_FRAME_BITS))
        # The start bit is seen half a clock late on average, and `tick` is a register.
        middle = _bit_timer(m, self._clocks_a_bit, busy, 0.5 - 1 / self._clocks_a_bit)

        m.d.sync += [earlier.eq(line), self.data.valid.eq(0), self.fault.eq(0)]
        with m.If(~busy):
            m.d.sync += [busy.eq(earlier & ~line), bits_left.eq(_FRAME_BITS - 1)]
        with m.Elif(middle & (bits_left == 0)):
            m.d.sync += [busy.eq(0), self.data.valid.eq(line), self.fault.eq(~line)]
        with m.Elif(middle):
            glitch = (bits_left == _FRAME_BITS - 1) & line
            m.d.sync += [
                busy.eq(~glitch),
                bits_left.eq(bits_left - 1),
                self.data.payload.eq(Cat(self.data.payload[1:], line)),
            ]
        return m


class Transmitter(wiring.Component):
    """Sends bytes with a clock or two between one's stop bit and the next one's start bit.

    data  A byte is taken when the line is free.
    tx    The line, straight from a register.
    """

    data: In(stream.Signature(8))
    tx: Out(1, init=1)

    def __init__(self, clocks_a_bit: float) -> None:
        self._clocks_a_bit = clocks_a_bit
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        busy = Signal()
        bits_left = Signal(range(_FRAME_BITS))
        waiting = Signal(8)
        bit_ends = _bit_timer(m, self._clocks_a_bit, busy, 1 - 0.5 / self._clocks_a_bit)

        m.d.comb += self.data.ready.eq(~busy)
        with m.If(~busy):
            m.d.sync += [
                busy.eq(self.data.valid),
                self.tx.eq(~self.data.valid),
                waiting.eq(self.data.payload),
                bits_left.eq(_FRAME_BITS - 1),
            ]
        with m.Elif(bit_ends):
            m.d.sync += [
                busy.eq(bits_left != 0),
                Cat(self.tx, waiting).eq(Cat(waiting, 1)),
                bits_left.eq(bits_left - 1),
            ]
        return m
