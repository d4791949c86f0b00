"""From a serial line to Wishbone, by the protocol of `model.engine.link`."""

from amaranth import Cat, Module, Signal
from amaranth.hdl import ValueLike
from amaranth.lib import enum, stream, wiring
from amaranth.lib.fifo import SyncFIFOBuffered
from amaranth.lib.wiring import In, Out

from ...model.engine.link import QUEUE_BYTES, Command
from .uart import Receiver, Transmitter
from .wishbone import WISHBONE


class Step(enum.Enum, shape=3):  # type: ignore[call-arg]
    """What the parser waits for. Within a word it only goes down, which the proof relies on."""

    COMMAND = 0
    NEXT_WORD = 1
    REPLY = 2
    ACCESS = 3
    DATA = 4
    ADDRESS = 5
    COUNT = 6


class Parser(wiring.Component):
    """Carries out frames. A byte that is no command is skipped, and a count of 0 does nothing.

    requests, replies  The bytes from and to the host.
    bus                One access for each word.
    mid_frame          It is waiting for more of a frame.
    fault              One clock, as it gives a frame up: `patience` clocks have brought neither a
                       byte nor an `ack`.
    """

    requests: In(stream.Signature(8))
    replies: Out(stream.Signature(8))
    bus: Out(WISHBONE)
    mid_frame: Out(1)
    fault: Out(1)

    def __init__(self, patience: int) -> None:
        self._patience = patience
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        bus, byte, got_byte = self.bus, self.requests.payload, self.requests.valid
        step = Signal(Step)
        fixed = Signal()
        words_left = Signal(8)
        bytes_left = Signal(2)
        word = bus.dat_w
        m.d.comb += [
            bus.cyc.eq(bus.stb),
            bus.sel.eq(0b1111),
            self.requests.ready.eq(self.mid_frame | (step == Step.COMMAND)),
            self.replies.payload.eq(word[-8:]),
        ]

        def shift_four_bytes(register: Signal, moves: Signal, then: ValueLike) -> None:
            with m.If(moves):
                m.d.sync += [register.eq(Cat(byte, register)), bytes_left.eq(bytes_left - 1)]
                with m.If(bytes_left == 0):
                    m.d.sync += step.eq(then)

        with m.Switch(step):
            with m.Case(Step.COMMAND):
                m.d.sync += [
                    bus.we.eq(byte.matches(Command.WRITE, Command.WRITE_FIXED)),
                    fixed.eq(byte.matches(Command.WRITE_FIXED, Command.READ_FIXED)),
                    bytes_left.eq(3),
                ]
                with m.If(got_byte & byte.matches(*Command)):
                    m.d.sync += step.eq(Step.COUNT)
            with m.Case(Step.COUNT):
                m.d.comb += self.mid_frame.eq(1)
                with m.If(got_byte):
                    m.d.sync += [words_left.eq(byte), step.eq(Step.ADDRESS)]
            with m.Case(Step.ADDRESS):
                m.d.comb += self.mid_frame.eq(1)
                shift_four_bytes(bus.adr, got_byte, Step.NEXT_WORD)
            with m.Case(Step.NEXT_WORD):
                m.d.sync += words_left.eq(words_left - 1)
                with m.If(words_left == 0):
                    m.d.sync += step.eq(Step.COMMAND)
                with m.Elif(bus.we):
                    m.d.sync += step.eq(Step.DATA)
                with m.Else():
                    m.d.sync += step.eq(Step.ACCESS)
            with m.Case(Step.DATA):
                m.d.comb += self.mid_frame.eq(1)
                shift_four_bytes(word, got_byte, Step.ACCESS)
            with m.Case(Step.ACCESS):
                m.d.comb += bus.stb.eq(1)
                with m.If(bus.ack):
                    m.d.sync += [word.eq(bus.dat_r), bus.adr.eq(bus.adr + ~fixed)]
                    m.d.sync += step.eq(Step.REPLY)
                    with m.If(bus.we):
                        m.d.sync += step.eq(Step.NEXT_WORD)
            with m.Case(Step.REPLY):
                m.d.comb += self.replies.valid.eq(1)
                shift_four_bytes(word, self.replies.ready, Step.NEXT_WORD)

        # The top bit is the borrow, which saves comparing the rest with zero.
        clocks_left = Signal(self._patience.bit_length() + 1, init=self._patience)
        moved = Signal()
        m.d.sync += [
            moved.eq(self.requests.ready & got_byte | bus.stb & bus.ack),
            clocks_left.eq(clocks_left - 1),
        ]
        m.d.comb += self.fault.eq(clocks_left[-1])
        with m.If((step == Step.COMMAND) | moved | self.fault):
            m.d.sync += clocks_left.eq(self._patience)
        with m.If(self.fault):
            m.d.sync += step.eq(Step.COMMAND)
        return m


class UartBone(wiring.Component):
    """A Wishbone initiator at the end of a serial line. A quiet line always brings it to rest.

    rx, tx     The line, from and to the host.
    bus        It may stall. `QUEUE_BYTES` can wait meanwhile, as they can during a reply.
    mid_frame  It is waiting for more of a frame, and will for `patience` clocks.
    fault      One clock for a bad byte, a byte lost to a full queue, or a frame given up.
    """

    rx: In(1, init=1)
    tx: Out(1, init=1)
    bus: Out(WISHBONE)
    mid_frame: Out(1)
    fault: Out(1)

    def __init__(self, clocks_a_bit: float, patience: int) -> None:
        self._clocks_a_bit = clocks_a_bit
        self._patience = patience
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.receiver = receiver = Receiver(self._clocks_a_bit)
        m.submodules.queue = queue = SyncFIFOBuffered(width=8, depth=QUEUE_BYTES + 1)
        m.submodules.parser = parser = Parser(self._patience)
        m.submodules.transmitter = transmitter = Transmitter(self._clocks_a_bit)
        wiring.connect(m, queue.r_stream, parser.requests)
        wiring.connect(m, parser.replies, transmitter.data)
        wiring.connect(m, parser.bus, wiring.flipped(self.bus))
        m.d.comb += [
            receiver.rx.eq(self.rx),
            queue.w_en.eq(receiver.data.valid),
            queue.w_data.eq(receiver.data.payload),
            self.tx.eq(transmitter.tx),
            self.mid_frame.eq(parser.mid_frame),
        ]
        m.d.sync += self.fault.eq(receiver.fault | queue.w_en & ~queue.w_rdy | parser.fault)
        return m
