"""The driver's bus inside a cocotb bench."""

import cocotb
from cocotb.clock import Clock
from cocotb.task import resume
from cocotb.triggers import FallingEdge, ReadOnly, RisingEdge, Timer

from holecard.hps.handshake import STALL_CLOCKS
from holecard.model import EngineError
from holecard.model.hand import registers as reg

PERIOD_NS = 20

# A design that never finishes fails, after 30,000 clocks.
bench_test = cocotb.test(timeout_time=30_000 * PERIOD_NS, timeout_unit="ns")


async def tick(dut, clocks=1):
    """Benches act on falling edges, when every output has settled, in both simulators alike."""
    if clocks > 1:
        await Timer((clocks - 1) * PERIOD_NS + 1, "ns")
    await FallingEdge(dut.clk)


async def start(dut, **inputs):
    """Start the clock, set these inputs and reset the design."""
    for name, value in inputs.items():
        getattr(dut, name).value = value
    resets = [dut.rst] if hasattr(dut, "rst") else []  # a block and its parts have none
    for reset in resets:
        reset.value = 1
    Clock(dut.clk, PERIOD_NS, "ns", impl="gpi").start(start_high=False)
    await tick(dut, 2)
    for reset in resets:
        reset.value = 0


class AvalonHost:
    """Accesses on the engine's agents, one after another with no idle clock."""

    def __init__(self, dut, registers):
        self._dut, self._map = dut, registers

    @classmethod
    async def start(cls, dut, registers=reg.MAP):
        signals = "address", "read", "write", "writedata", "byteenable"
        ports = (f"{region.name}_{signal}" for region in registers.regions for signal in signals)
        await start(dut, **dict.fromkeys(ports, 0))
        return cls(dut, registers)

    async def read(self, address):
        region = await self._transfer("read", address, 0, 0b1111)
        return int(self._port(region, "readdata").value)

    async def write(self, address, value, byteenable=0b1111):
        await self._transfer("write", address, value, byteenable)

    async def wait(self, clocks):
        await tick(self._dut, clocks)

    def _port(self, region, signal):
        return getattr(self._dut, f"{region.name}_{signal}")

    async def _transfer(self, command, address, value, byteenable):
        region, word = self._map.locate(address)
        for signal, level in ("address", word), ("writedata", value), ("byteenable", byteenable):
            self._port(region, signal).value = level
        self._port(region, command).value = 1
        for _ in range(STALL_CLOCKS):
            await ReadOnly()
            waiting = region != reg.PIO and self._port(region, "waitrequest").value
            await tick(self._dut)
            if not waiting:
                self._port(region, command).value = 0
                return region
        raise EngineError(f"the {region.name} SRAM never released waitrequest")


class CocotbBus:
    """A blocking `Bus`, for code that runs under `cocotb.task.bridge`."""

    def __init__(self, host):
        self.read = resume(host.read)
        self.write = resume(host.write)
        self.wait = resume(host.wait)


async def serve_words(dut, address, data, words):
    """A memory with one clock of latency. Past its end it holds zeros."""
    while True:
        await ReadOnly()
        asked = int(address.value)
        await RisingEdge(dut.clk)
        await Timer(1, "ns")
        data.value = words[asked] if asked < len(words) else 0
