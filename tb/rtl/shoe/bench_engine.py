"""The whole shoe engine, through its driver."""

import cocotb
from cocotb.task import bridge

from holecard.model.shoe.registers import MAP
from tb.harness import shoe_scenarios
from tb.harness.bus import AvalonHost, CocotbBus
from tb.harness.runner import request


async def _play(dut, scenario, *arguments):
    await bridge(scenario)(CocotbBus(await AvalonHost.start(dut, MAP)), *arguments)


@cocotb.test()
async def random_jobs(dut):
    await _play(dut, shoe_scenarios.random_jobs, request()["seeds"], request()["most_decks"])


@cocotb.test()
async def refusals(dut):
    await _play(dut, shoe_scenarios.refusals)
