"""The bench behind `make sim`: the driver asks the whole engine one question."""

import json
from pathlib import Path

import cocotb

from holecard.hps import Driver
from holecard.model import Action, Geometry, Query
from holecard.model.engine import plan
from holecard.model.hand.job import Job
from holecard.model.hand.registers import MAP
from tb.harness.bus import AvalonHost
from tb.harness.course import Course
from tb.harness.monitor import GameMonitor, LoadMonitor
from tb.harness.runner import request


def first_cause(course, load, play):
    """A fault spoils every later step, so the earliest is named, with its game if it has one."""
    if cause := course.fault() or load.fault():
        return cause, {}
    if differences := play.differences():
        first = differences[0]
        return (
            f"First difference: block {first.block}, lane {first.lane}, game {first.game}, from "
            f"{first.time_ns:,} ns. {len(differences)} of {len(play.lanes)} lanes differ.\n"
            f"  RTL    {first.rtl}\n  model  {first.model}"
        ), {"block": first.block, "lane": first.lane, "game": first.game}
    return course.stall(), {}


@cocotb.test()
async def one_query(dut):
    """Writes down what happened, for `tb.sim` to tell."""
    given = request()
    geometry, games, seed = Geometry(**given["geometry"]), given["games"], given["seed"]
    query = Query(**given["query"] | {"action": Action(given["query"]["action"])})
    (run,) = plan.runs(games, seed, geometry)
    job = Job.for_query(query, run.games_per_lane)
    blocks = [getattr(dut, f"block{index}") for index in range(geometry.blocks)]
    load = LoadMonitor(blocks, job, run.seed_words)
    play = GameMonitor(blocks, job, run.seed_words, geometry)
    course = Course(dut, lambda: all(lane.done for lane in play.lanes))

    host = await AvalonHost.start(dut)
    for monitor in load, play:
        cocotb.start_soon(monitor.watch(dut.clk))
    await course.run(host, MAP, lambda bus: Driver(bus).odds(query, games, seed))
    cause, game = first_cause(course, load, play)
    result = {"results": course.results, "complaint": course.complaint}
    Path("result.json").write_text(json.dumps(result | {"cause": cause, "game": game}))
