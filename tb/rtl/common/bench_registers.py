"""Driven by cocotb-bus's Avalon host, which this project did not write."""

import random

from cocotb_bus.drivers.avalon import AvalonMaster

from holecard.model import Geometry
from holecard.model.hand import registers as reg
from holecard.rtl.hand.layouts import SETTINGS
from tb.harness.bus import bench_test, start, tick

GEOMETRY = Geometry.of("fsm", 7)


async def idle_host(dut):
    results = {register: random.getrandbits(register.bits) | 1 for register in reg.MAP.results}
    inputs = {
        f"{'counters' if register in reg.MAP.counters else 'status'}_{register.name}": value
        for register, value in results.items()
    }
    await start(dut, bus_address=0, bus_read=0, bus_write=0, **inputs)
    return AvalonMaster(dut, "bus", dut.clk), results


async def check_map(host, values):
    expected = [0] * reg.PIO.words
    for register, value in (GEOMETRY.constants | values).items():
        expected[register.word] = value
    assert [int(await host.read(word)) for word in range(reg.PIO.words)] == expected


@bench_test
async def has_the_declared_registers_and_no_others(dut):
    host, results = await idle_host(dut)
    await check_map(host, {register: register.reset for register in reg.SETTINGS})
    for word in range(reg.PIO.words):
        await host.write(word, 0xFFFFFFFF)
    ones = {each: (1 << each.bits) - 1 for each in reg.MAP.registers if each.writable}
    await check_map(host, ones | results)


@bench_test
async def holds_the_settings_during_a_run(dut):
    host, _ = await idle_host(dut)
    values = {register: random.getrandbits(register.bits) for register in reg.SETTINGS}
    for register, value in {**values, reg.INIT_DONE: 1}.items():
        await host.write(register.word, value)
    for register, value in values.items():
        await host.write(register.word, value ^ 1)
    await tick(dut, 3)
    settings = SETTINGS.from_bits(int(dut.settings.value))
    assert {register: settings[register.name] for register in values} == values
