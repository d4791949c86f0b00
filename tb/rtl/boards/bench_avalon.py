"""The engine's three agents under cocotb-bus's `AvalonMaster`, which we did not write."""

import random

import cocotb
from cocotb.task import bridge
from cocotb.triggers import ReadOnly, RisingEdge, Timer
from cocotb.utils import get_sim_time
from cocotb_bus.drivers.avalon import AvalonMaster

from holecard.model.hand import registers as reg
from tb.harness import scenarios
from tb.harness.bus import PERIOD_NS, AvalonHost, CocotbBus, tick
from tb.harness.queries import VARIED
from tb.harness.runner import request

# Two words of each agent that hold any 32 bits.
SCRATCH = {
    reg.PIO: (reg.MEM_START_POINT.word, reg.GAMES_PER_LANE.word),
    reg.CARDS: (0, reg.CARDS.words - 1),
    reg.SEEDS: (0, reg.SEEDS.words - 1),
}
test = cocotb.test(timeout_time=5, timeout_unit="ms")


class SomeBytes:
    """`AvalonMaster` always enables every byte. This stands between it and `byteenable`."""

    def __init__(self, port):
        self._port, self.mask = port, 0b1111

    def __len__(self):
        return len(self._port)

    def _drive(self, level):
        self._port.value = level & self.mask

    value = property(fset=_drive)


class Masters:
    """An `AvalonMaster` on each agent."""

    def __init__(self, dut):
        self._dut = dut
        self._masters = {
            region: AvalonMaster(dut, region.name, dut.clk) for region in reg.MAP.regions
        }
        for master in self._masters.values():
            master.bus.byteenable = SomeBytes(master.bus.byteenable)

    @classmethod
    async def start(cls, dut):
        await AvalonHost.start(dut)
        return cls(dut)

    async def read(self, address, sync=True):
        region, word = reg.MAP.locate(address)
        data = int(await self._masters[region].read(word, sync))
        await Timer(1, "ns")  # out of the read-only phase
        return data

    async def write(self, address, value, byteenable=0b1111):
        region, word = reg.MAP.locate(address)
        master = self._masters[region]
        master.bus.byteenable.mask = byteenable
        await master.write(word, value)
        master.bus.byteenable.mask = 0b1111

    async def wait(self, clocks):
        await Timer(clocks * PERIOD_NS, "ns")


@test
async def every_pattern_of_bytes(dut):
    bus = await Masters.start(dut)
    for region, words in SCRATCH.items():
        for byteenable in range(16):
            address = region.address(words[byteenable % 2])
            await bus.write(address, 0x11223344)
            await bus.write(address, 0xEEDDCCBB, byteenable)
            mask = sum(0xFF << 8 * byte for byte in range(4) if byteenable >> byte & 1)
            assert await bus.read(address) == 0x11223344 & ~mask | 0xEEDDCCBB & mask


@test
async def back_to_back(dut):
    host = await AvalonHost.start(dut)
    bus = Masters(dut)
    for region, words in SCRATCH.items():
        held = {region.address(word): random.getrandbits(32) for word in words}
        # `AvalonMaster` idles before a write, so writes in a row are our own host's.
        await tick(dut)
        for address, value in held.items():
            await host.write(address, value)
        first = next(iter(held))
        assert await bus.read(first) == held[first]
        held[first] ^= 0xFFFFFFFF
        await bus.write(first, held[first])
        started = get_sim_time("ns")
        for address in 4 * list(held):
            assert await bus.read(address, sync=False) == held[address]
        assert (get_sim_time("ns") - started) // PERIOD_NS == 8


@test
async def unmapped_and_read_only_words_ignore_writes(dut):
    bus = await Masters.start(dut)
    registers = {register.word: register for register in reg.MAP.registers}
    unmapped = [reg.PIO.address(word) for word in range(reg.PIO.words) if word not in registers]
    unmapped += [reg.SEEDS.address(word) for word in (2500, 2559, 2560, 3072, 4095)]
    mapped = [reg.PIO.address(word) for word in registers]
    # The words that those past the end of the seeds would fall on, if they wrapped.
    mapped += [reg.SEEDS.address(word) for word in (0, 452, 511, 512, 1024, 2047, 2499)]
    before = [await bus.read(address) for address in mapped]
    read_only = [reg.PIO.address(word) for word in registers if not registers[word].writable]
    for address in unmapped + read_only:
        await bus.write(address, 0xFFFFFFFF)
    assert not any([await bus.read(address) for address in unmapped])
    assert [await bus.read(address) for address in mapped] == before


@test
async def a_query_matches_the_reference(dut):
    await bridge(scenarios.check_query)(CocotbBus(await Masters.start(dut)), VARIED["hard 13"])


@test
async def an_sram_holds_the_host_while_a_run_loads(dut):
    bus = await Masters.start(dut)
    for region in reg.CARDS, reg.SEEDS:
        for access in "write", "read":
            for level in 0, 1:
                await bus.write(reg.PIO.address(reg.INIT_DONE.word), level)
            started = get_sim_time("ns")
            if access == "write":
                await bus.write(region.address(3), 0xC0FFEE)
            else:
                assert await bus.read(region.address(3)) == 0xC0FFEE
            assert get_sim_time("ns") - started > 10 * PERIOD_NS


@test
async def timing_is_as_the_component_declares(dut):
    host = await AvalonHost.start(dut)
    for region, words in SCRATCH.items():
        declared = request()["declared"][region.name]
        assert (declared["addressUnits"], declared["timingUnits"]) == ("WORDS", "Cycles")
        assert (declared["associatedClock"], declared["associatedReset"]) == ("clock", "reset")
        # The host holds each command for one clock, with no set-up and no hold.
        waits = "readWaitTime", "writeWaitTime", "setupTime", "holdTime"
        assert {declared[name] for name in waits} == {"0"}
        for word in words:
            await host.write(region.address(word), word + 1)
        await host.read(region.address(words[0]))

        address, read, readdata = (
            getattr(dut, f"{region.name}_{role}") for role in ("address", "read", "readdata")
        )
        address.value, read.value = words[1], 1
        seen = []
        for _ in range(4):
            await ReadOnly()
            seen.append(int(readdata.value))
            await RisingEdge(dut.clk)
            await Timer(1, "ns")
            address.value = words[0]
        latency = int(declared["readLatency"])
        assert [clock for clock, data in enumerate(seen) if data == words[1] + 1] == [latency]
        read.value = 0
        await tick(dut)
