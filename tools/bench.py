"""`make bench`: every way of playing the games, side by side in one run."""

import resource
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from holecard.hps import Driver, ModelBus
from holecard.model import Estimate, Geometry, Query
from holecard.model.engine import plan
from holecard.model.hand import reference
from holecard.model.hand.compiled import twin
from holecard.model.hand.geometry import CORES
from holecard.model.hand.job import Job
from holecard.model.hand.registers import MAP
from holecard.model.support.work import cpu_count
from holecard.rtl import engine_verilog
from holecard.rtl.toolchain import cosim, tools
from tools import plain_loop

HANDS = [("10,3", "7"), ("10,6", "10"), ("A,7", "9"), ("10,10", "6"), ("3,2", "5")]
GAMES = plan.DEFAULT_GAMES
REFERENCE_GAMES = 30_000
REPEATS = 5
ORIGINAL_RATE = 12_000_000 / 3.25  # games a second, from the original report
ACCESS_SECONDS = 0.3e-6  # about one bridge access from Linux
THREADS = cpu_count()

Player = Callable[[str, str], int]  # plays a hand against an upcard, and returns how many games


def timed(work: Callable[[], int]) -> float:
    """Games a second."""
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def on_model(play: Callable[..., object], core: str, games: int, hand: str, dealer: str) -> int:
    geometry = Geometry.of(core)
    for run in plan.runs(games, 1, geometry):
        job = Job.for_query(Query.parse(hand, dealer), run.games_per_lane)
        play(job, run.seed_words, geometry)
    return plan.games_per_lane(games, geometry) * geometry.total_lanes


def one_by_one(hand: str, dealer: str) -> int:
    plain_loop.wins(Job.for_query(Query.parse(hand, dealer), 1), GAMES)
    return GAMES


def freebj(hand: str, dealer: str) -> int:
    options = f"-j1 -n {GAMES} -d 5 --ahc --s17 -c {hand} --dealer {dealer}"
    subprocess.run(["freebj", *options.split()], check=True, capture_output=True)
    return GAMES


class Simulated:
    """A core in Verilator, built afresh so that the build can be timed."""

    def __init__(self, core: str) -> None:
        self.geometry = Geometry.of(core)
        self.results: dict[tuple[str, str], Estimate] = {}
        started = time.perf_counter()
        with tools.scratch_folder() as folder:
            library = cosim.compile_library(Path(folder), engine_verilog(self.geometry), MAP)
            self._driver = Driver(cosim.LibraryBus(library, MAP))
        self.build_seconds = time.perf_counter() - started

    def play(self, hand: str, dealer: str, games: int = GAMES) -> int:
        odds = self._driver.odds(Query.parse(hand, dealer), games, seed=1)
        self.results.setdefault((hand, dealer), odds)
        return odds.games


class CountingBus(ModelBus):
    """The model needs one poll. The board's other polls overlap the run, and cost nothing."""

    accesses = 0

    def read(self, address: int) -> int:
        self.accesses += 1
        return super().read(address)

    def write(self, address: int, value: int, byteenable: int = 0b1111) -> None:
        self.accesses += 1
        super().write(address, value, byteenable)


def row(name: str, values: Iterable[float], style: str = ",.2f") -> None:
    print(f"{name:46}" + "".join(f"{value:>11{style}}" for value in values), flush=True)


def print_hardware(engine: Simulated) -> None:
    bus, results = CountingBus(engine.geometry), [engine.results[hand] for hand in HANDS]
    driver, host_seconds = Driver(bus), []
    for hand, odds in zip(HANDS, results, strict=True):
        bus.accesses = 0
        if driver.odds(Query.parse(*hand), GAMES, seed=1).counts != odds.counts:
            raise SystemExit(f"The RTL differs from the model for {hand}")
        host_seconds.append(bus.accesses * ACCESS_SECONDS)
    clocks = [odds.clocks or 0 for odds in results]
    core, games = engine.geometry.core, results[0].games
    row(f"{core}: games a clock, load included", (games / each for each in clocks))
    for mhz in 50, 100:
        seconds = [n / (mhz * 1e6) + host for n, host in zip(clocks, host_seconds, strict=True)]
        row(f"{core}: projected at {mhz} MHz, host included", (games / s / 1e6 for s in seconds))
        row("  times the original", (games / s / ORIGINAL_RATE for s in seconds), ",.0f")


def print_scaling(name: str, play: Callable[[int], int]) -> None:
    figures = []
    for games in GAMES, 10 * GAMES:
        seconds = games / timed(partial(play, games))
        peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        figures.append(f"{games:,} games in {seconds:.2f} s, peak so far {peak_mb:.0f} MB")
    print(f"{name}: {'; '.join(figures)}", flush=True)


def main() -> None:
    engines = [Simulated(core) for core in CORES]
    players: dict[str, Player] = {
        "plain reference (fsm)": partial(on_model, reference.play, "fsm", REFERENCE_GAMES),
        "compiled loop, one game at a time": one_by_one,
        **({"freebj, 1 thread": freebj} if shutil.which("freebj") else {}),
    }
    for engine in engines:
        core = engine.geometry.core
        for threads in sorted({1, THREADS}):
            name = f"{core}: compiled twin, {threads} thread{'s' * (threads > 1)}"
            players[name] = partial(on_model, partial(twin.play, threads=threads), core, GAMES)
        players[f"{core}: Verilator"] = engine.play

    print(f"Millions of games a second: best of {REPEATS}, or one run where that takes over 10 s.")
    print(f"Five decks, {GAMES:,} games ({REFERENCE_GAMES:,} for the plain reference).\n")
    print(" " * 46 + "".join(f"{f'{hand} v {dealer}':>11}" for hand, dealer in HANDS))
    for name, play in players.items():
        rates = []
        for hand in HANDS:
            started = time.perf_counter()
            tries = [timed(partial(play, *hand))]
            if time.perf_counter() - started < 10:
                tries += [timed(partial(play, *hand)) for _ in range(REPEATS - 1)]
            rates.append(max(tries) / 1e6)
        row(name, rates)
    for engine in engines:
        print_hardware(engine)

    print("\nProjections are not measurements: nothing has run through Quartus or on a board.")
    if not shutil.which("freebj"):
        print("freebj is not on PATH, so it has no row.")
    for engine in engines:
        print(f"{engine.geometry}: generated and built in {engine.build_seconds:.0f} s")
    print_scaling("pipelined twin", lambda n: on_model(twin.play, "pipelined", n, *HANDS[0]))
    print_scaling("pipelined in Verilator", partial(engines[-1].play, *HANDS[0]))


if __name__ == "__main__":
    main()
