"""The whole engine, through its Avalon agents."""

import cocotb
from cocotb.task import bridge

from tb.harness import scenarios
from tb.harness.bus import AvalonHost, CocotbBus
from tb.harness.queries import VARIED


async def on_bus(dut, scenario, *arguments):
    await bridge(scenario)(CocotbBus(await AvalonHost.start(dut)), *arguments)


@cocotb.test()
async def original_host(dut):
    await on_bus(dut, scenarios.original_host, scenarios.ORIGINAL_RUNS)


@cocotb.test()
@cocotb.parametrize(name=list(VARIED))
async def every_rule(dut, name):
    await on_bus(dut, scenarios.check_query, VARIED[name], 20)


@cocotb.test()
async def refusals(dut):
    await on_bus(dut, scenarios.refusals)


@cocotb.test()
async def restarts(dut):
    await on_bus(dut, scenarios.restarts, [1, 505, 900, 1700])
