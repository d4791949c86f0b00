import random
import struct
import zlib

from cocotb.triggers import ReadOnly

from holecard.model.engine.link import CHECK
from tb.harness.bus import bench_test, start, tick
from tb.harness.toy_engine import LONGEST_STALL, QUICK, REGIONS, SLOW

MAPPED = [region.address(word) for region in REGIONS for word in range(region.words)]
# Each differs from a mapped word, or from the check register, in one bit.
NEAR = [base ^ 1 << bit for base in (QUICK.base, SLOW.base, CHECK) for bit in range(2, 32)]


class Initiator:
    """It keeps what the memories and the check register should hold."""

    def __init__(self, dut):
        self.dut, self.check = dut, 0

    @classmethod
    async def start(cls, dut):
        await start(dut, bus_cyc=0, bus_stb=0, bus_we=0, bus_adr=0, bus_sel=0, bus_dat_w=0)
        return cls(dut)

    def begin(self, address, value=None, sel=15):
        dut = self.dut
        dut.bus_adr.value, dut.bus_we.value = address // 4, value is not None
        dut.bus_sel.value = sel
        dut.bus_dat_w.value = random.getrandbits(32) if value is None else value
        dut.bus_cyc.value = dut.bus_stb.value = 1

    async def access(self, address, value=None, sel=15, most=4 + LONGEST_STALL):
        self.begin(address, value, sel)
        for _ in range(most + 1):
            await ReadOnly()
            acknowledged, word = self.dut.bus_ack.value, int(self.dut.bus_dat_r.value)
            await tick(self.dut)
            if acknowledged:
                self.dut.bus_cyc.value = self.dut.bus_stb.value = 0
                first = self.check ^ (address | (value is not None))
                second = zlib.crc32(struct.pack("<I", first)) ^ (word if value is None else value)
                self.check = zlib.crc32(struct.pack("<I", second))
                return word
        raise AssertionError(f"no ack at {address:#x}")

    async def rest(self, clocks):
        """Neither half of a request alone starts a cycle."""
        for _ in range(clocks):
            self.dut.bus_cyc.value, self.dut.bus_stb.value = random.choice([(0, 0), (0, 1), (1, 0)])
            await ReadOnly()
            assert not self.dut.bus_ack.value
            await tick(self.dut)


@bench_test
async def reaches_each_word_and_no_other_and_sums_every_access(dut):
    bus, held = await Initiator.start(dut), {}
    for address in [*MAPPED, *NEAR, *random.choices([*MAPPED, CHECK], k=100)]:
        value, sel = random.getrandbits(32), random.randrange(16) if address in held else 15
        await bus.access(address, value, sel)
        if address in MAPPED:
            mask = sum(0xFF << 8 * byte for byte in range(4) if sel >> byte & 1)
            held[address] = held.get(address, 0) & ~mask | value & mask
        for probe in address, random.choice([*held, CHECK]):
            await bus.rest(random.randrange(2))
            expected = bus.check if probe == CHECK else held.get(probe, 0)
            most = 4 + LONGEST_STALL * (probe >> 4 == SLOW.base >> 4)
            assert await bus.access(probe, most=most) == expected, hex(probe)


@bench_test
async def a_cycle_that_is_given_up_does_not_answer_the_next(dut):
    bus = await Initiator.start(dut)
    await bus.access(SLOW.base, 1)
    await bus.access(QUICK.base, 2)
    for clocks in [1, 2, 3, 4] * 12:
        bus.begin(SLOW.base)
        await tick(dut, clocks)
        await bus.rest(1)
        assert await bus.access(QUICK.base, most=8 + LONGEST_STALL) == 2


@bench_test
async def a_reset_ends_a_cycle_and_clears_the_check(dut):
    bus = await Initiator.start(dut)
    for clocks in range(1, 7):
        bus.begin(SLOW.base, 5)
        await tick(dut, clocks)
        dut.rst.value, dut.bus_cyc.value = 1, 0
        await tick(dut)
        dut.rst.value = 0
        assert await bus.access(CHECK, most=4) == 0
