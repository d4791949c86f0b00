"""The bridge between a host whose clock is off by 2% and a Wishbone memory that stalls."""

import random
import struct

import cocotb
from cocotb.triggers import FallingEdge, RisingEdge, Timer
from cocotb.utils import get_sim_time

from holecard.model.engine.link import QUEUE_BYTES
from tb.harness.bus import PERIOD_NS, start, tick
from tb.harness.runner import request

CLOCKS_A_BIT, PATIENCE = request()["clocks_a_bit"], request()["patience"]
BIT_PS = CLOCKS_A_BIT * PERIOD_NS * 1000
WRITE, READ, WRITE_FIXED, READ_FIXED = 1, 2, 3, 4

bench_test = cocotb.test(timeout_time=100_000 * PERIOD_NS, timeout_unit="ns")


def frame(command, count, address, words=()):
    return struct.pack(f">BBI{len(words)}I", command, count, address, *words)


def word_at(address):
    return address * 0x9E3779B9 & 0xFFFFFFFF


class Rig:
    """The host and the memory. Each access is logged as its address, and its word if written."""

    def __init__(self, dut, speed):
        self.dut, self.bit_ps = dut, round(BIT_PS / speed)
        self.heard, self.accesses, self.faults = bytearray(), [], []
        self.stall = lambda: random.choice([0, 1, 7, 100])

    @classmethod
    async def start(cls, dut, speed=1):
        await start(dut, rx=1, bus_ack=0, bus_dat_r=0)
        rig = cls(dut, speed)
        for task in rig._listen, rig._time_edges, rig._serve, rig._watch:
            cocotb.start_soon(task())
        await tick(dut, 3)
        return rig

    async def levels(self, levels, bits=1):
        for level in levels:
            self.dut.rx.value = level
            await Timer(round(bits * self.bit_ps), "ps")

    async def send(self, data, stop=1):
        for byte in data:
            await self.levels([0, *(byte >> n & 1 for n in range(8)), stop])

    async def expect(self, accesses, faults=0):
        """Just these accesses have come or will, and each word that they read is sent back."""
        words = [word_at(address) for address, *written in accesses if not written]
        while len(self.accesses) < len(accesses) or len(self.heard) < 4 * len(words):
            await tick(self.dut, 100)
        await tick(self.dut, 200)
        assert (self.accesses, len(self.faults)) == (accesses, faults)
        assert self.heard == struct.pack(f">{len(words)}I", *words)
        assert not self.dut.mid_frame.value
        self.heard, self.accesses, self.faults = bytearray(), [], []

    async def _listen(self):
        while True:
            await FallingEdge(self.dut.tx)
            self._started = get_sim_time("ps")
            await Timer(self.bit_ps // 2, "ps")
            bits = [int(self.dut.tx.value)]
            for _ in range(9):
                await Timer(self.bit_ps, "ps")
                bits.append(int(self.dut.tx.value))
            assert (bits[0], bits[9]) == (0, 1)
            self.heard.append(sum(bit << n for n, bit in enumerate(bits[1:9])))

    async def _time_edges(self):
        while True:
            await RisingEdge(self.dut.tx)
            bits = (get_sim_time("ps") - self._started) / BIT_PS
            assert abs(bits - round(bits)) * CLOCKS_A_BIT < 1, "an edge is a clock from its time"

    async def _serve(self):
        dut = self.dut
        while True:
            await RisingEdge(dut.bus_stb)
            await tick(dut, 1 + self.stall())
            if dut.bus_stb.value:
                assert (dut.bus_cyc.value, dut.bus_sel.value) == (1, 15)
                address = int(dut.bus_adr.value)
                self.accesses.append((address, *[int(dut.bus_dat_w.value)] * int(dut.bus_we.value)))
                dut.bus_ack.value, dut.bus_dat_r.value = 1, word_at(address)
                await tick(dut)
                dut.bus_ack.value, dut.bus_dat_r.value = 0, random.getrandbits(32)
                assert not dut.bus_cyc.value

    async def _watch(self):
        while True:
            await RisingEdge(self.dut.fault)
            self.faults.append(get_sim_time("ns"))
            await FallingEdge(self.dut.fault)
            assert get_sim_time("ns") - self.faults[-1] == PERIOD_NS


@bench_test
@cocotb.parametrize(speed=[0.98, 1.02])
async def carries_out_every_kind_of_frame_back_to_back(dut, speed):
    rig = await Rig.start(dut, speed)
    words = [0, 0xFFFFFFFF, 0x55AA0180, random.getrandbits(32)]
    top, other = 0x1FFFFFFE, 0x2AAAAAAA
    await rig.send(
        frame(WRITE, 4, top, words)
        + frame(READ, 3, other)
        + bytes([0, 5, 0x81, 0x42, 0x23, 0x14, 0x09, 0xFF])  # no commands
        + frame(WRITE_FIXED, 2, other, words[2:])
        + frame(READ, 0, 7)
        + frame(WRITE, 0, 7)
        + frame(READ_FIXED, 2, 0x15555555)
    )
    await rig.expect(
        [
            *((top + n, word) for n, word in enumerate(words)),
            *((other + n,) for n in range(3)),
            *((other, word) for word in words[2:]),
            *[(0x15555555,)] * 2,
        ]
    )


@bench_test
async def queues_what_it_promises_behind_a_long_reply_and_reports_more(dut):
    rig = await Rig.start(dut)
    words = [random.getrandbits(32) for _ in range((QUEUE_BYTES - 6) // 4)]
    queued = frame(WRITE, len(words), 0, words).rjust(QUEUE_BYTES, b"\0")
    rig.stall = lambda: 0
    await rig.send(frame(READ, 37, 500) + queued + bytes(4))
    await rig.expect([*((500 + n,) for n in range(37)), *enumerate(words)], faults=3)


@bench_test
async def drops_half_a_frame_after_its_patience_and_no_sooner(dut):
    rig = await Rig.start(dut)
    whole = frame(WRITE, 1, 9, [77])
    for cut in 1, 2, 5, 6, 9:
        await rig.send(whole[:cut])
        stopped = get_sim_time("ns")
        await tick(dut, PATIENCE - 10)
        assert (dut.mid_frame.value, rig.faults) == (1, [])
        await tick(dut, 30)
        assert abs((rig.faults[0] - stopped) / PERIOD_NS - PATIENCE - 5) < 2
        await rig.send(whole)
        await rig.expect([(9, 77)], faults=1)


@bench_test
async def gives_up_on_a_bus_that_never_answers(dut):
    rig = await Rig.start(dut)
    rig.stall = lambda: PATIENCE + 20
    await rig.send(frame(READ, 255, 1))
    await tick(dut, PATIENCE + 30)
    rig.stall = lambda: PATIENCE - 10
    await rig.send(frame(WRITE_FIXED, 2, 2, [3, 4]))
    await rig.expect([(2, 3), (2, 4)], faults=1)


@bench_test
async def passes_over_a_glitch_a_bad_byte_and_a_break(dut):
    rig = await Rig.start(dut)
    await rig.levels([0, 1, 1, 1], bits=0.3)
    await rig.send([READ], stop=0)
    await rig.levels([1, *[0] * 25, 1])
    await rig.send(frame(READ, 1, 3))
    await rig.expect([(3,)], faults=2)


@bench_test
async def looks_only_at_the_clock_nearest_the_middle_of_a_bit(dut):
    rig, word = await Rig.start(dut), random.getrandbits(32)
    middles = [int((bit + 0.5) * CLOCKS_A_BIT) for bit in range(10)]
    for byte in frame(WRITE, 1, 0x12345678, [word]):
        bits = [0, *(byte >> n & 1 for n in range(8)), 1]
        for clock in range(middles[-1] + 1):
            level = bits[int(clock / CLOCKS_A_BIT)]
            dut.rx.value = level if clock in (0, *middles) else 1 - level
            await tick(dut)
    await rig.expect([(0x12345678, word)])
