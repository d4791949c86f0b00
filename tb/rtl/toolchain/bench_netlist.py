"""The engine as Cyclone V cells."""

import cocotb
from cocotb.task import bridge

from tb.harness import scenarios
from tb.harness.bus import AvalonHost, CocotbBus
from tb.harness.queries import VARIED


@cocotb.test()
async def matches_the_reference(dut):
    bus = CocotbBus(await AvalonHost.start(dut))
    for query in VARIED.values():
        await bridge(scenarios.check_query)(bus, query, 200)
