"""The bench behind `make sim`: the driver asks the whole engine one question."""

import json
from dataclasses import asdict
from pathlib import Path

import cocotb
from cocotb.task import bridge

from holecard.hps import Driver
from holecard.model import Action, EngineError, Geometry, Query
from holecard.model.engine import plan
from holecard.model.hand.job import Job
from tb.harness.bus import AvalonHost, CocotbBus
from tb.harness.monitor import GameMonitor
from tb.harness.runner import request


@cocotb.test()
async def play(dut):
    """Writes down what happened, for `tb.sim` to judge."""
    given = request()
    geometry, games, seed = Geometry(**given["geometry"]), given["games"], given["seed"]
    query = Query(**given["query"] | {"action": Action(given["query"]["action"])})
    (run,) = plan.runs(games, seed, geometry)
    blocks = [getattr(dut, f"block{index}") for index in range(geometry.blocks)]
    monitor = GameMonitor(
        blocks, Job.for_query(query, run.games_per_lane), run.seed_words, geometry
    )

    bus = CocotbBus(await AvalonHost.start(dut))
    cocotb.start_soon(monitor.watch(dut.clk))
    result = {"counts": None, "clocks": None, "error": None}
    try:
        odds = await bridge(lambda: Driver(bus).odds(query, games, seed))()
        result |= {"counts": asdict(odds.counts), "clocks": odds.clocks}
    except EngineError as error:
        result["error"] = str(error)
    result["differences"] = [asdict(difference) for difference in monitor.differences()]
    Path("result.json").write_text(json.dumps(result))
