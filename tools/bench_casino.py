"""Times `simulate`, `strategy` and `advise` on one thread, beside freebj if that is on PATH.

Every figure is the best of five by the wall clock, each in a process of its own, so that nothing
is warm but the caches on disk. "Computing" leaves out starting Python and importing.
"""

import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

REPEATS = 5
ROUNDS = 200_000_000  # for the whole command
TIMED_ROUNDS = 50_000_000  # for computing alone
FEW_ROUNDS = 2_000_000
FREEBJ_ROUNDS = 10_000_000
FREEBJ_RULES = "-j 1 -d 6 -p 75% --ahc --s17 --das --db-any2 --no-surr --no-playAA --max-splits 4"
HOLECARD = str(Path(sys.executable).with_name("holecard"))


def simulating() -> Callable[[], object]:
    from holecard.casino.player import Player
    from holecard.casino.rules import Rules
    from holecard.casino.simulation.simulator import Simulation, Simulator
    from holecard.casino.solver.optimal import best_strategy

    rules = Rules(decks=6)
    player = Player(best_strategy(rules).chart)
    return Simulator(Simulation(rules, player, TIMED_ROUNDS, seed=1, threads=1)).run


def charting() -> Callable[[], object]:
    from holecard.casino.rules import Rules
    from holecard.casino.solver.optimal import best_strategy

    return lambda: best_strategy(Rules(decks=6))


def advising() -> Callable[[], object]:
    from holecard.casino.rules import Rules
    from holecard.casino.solver.advice import advise
    from holecard.model.cards import shoe_without

    # The smallest cards leave the most ways to draw.
    return lambda: advise((2, 2), 2, shoe_without(6, (2, 2, 2)), Rules(decks=6))


COMPUTATIONS = {"simulate": simulating, "strategy": charting, "advise": advising}


def computing_seconds(name: str) -> float:
    return float(subprocess.check_output([sys.executable, __file__, name]))


def run(program: str, arguments: str) -> tuple[float, float]:
    """The seconds that a command takes, and its peak memory in MB."""
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen([program, *arguments.split()], stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{program} {arguments} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    freebj = shutil.which("freebj")
    simulate = "simulate --decks 6 --threads 1 --seed 1 --rounds"
    run(HOLECARD, f"{simulate} 1")  # fills the cache
    _, small_memory = run(HOLECARD, f"{simulate} {FEW_ROUNDS}")

    # In turns, so that a busy spell slows both programs alike.
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(REPEATS):
        for name in COMPUTATIONS:
            times[name].append(computing_seconds(name))
        seconds, large_memory = run(HOLECARD, f"{simulate} {ROUNDS}")
        times["whole simulate"].append(seconds)
        times["whole strategy"].append(run(HOLECARD, "strategy --decks 6")[0])
        times["whole advise"].append(run(HOLECARD, "advise 2,2 --dealer 2 --decks 6")[0])
        if freebj:
            times["freebj"].append(run(freebj, f"-n {FREEBJ_ROUNDS} {FREEBJ_RULES}")[0])
    best = {name: min(seconds) for name, seconds in times.items()}

    rates = [TIMED_ROUNDS / best["simulate"], ROUNDS / best["whole simulate"]]
    rows = [
        ["Six decks, one thread", "Computing", "Whole command", "Target"],
        ["simulate", *(f"{rate / 1e6:.1f} M rounds/s" for rate in rates), ""],
    ]
    if freebj:
        theirs = FREEBJ_ROUNDS / best["freebj"]
        rows.append([f"freebj, {FREEBJ_ROUNDS:,} rounds", "", f"{theirs / 1e6:.1f} M rounds/s", ""])
        rows.append(["simulate / freebj", *(f"{rate / theirs:.1f}" for rate in rates), "8"])
    memory = f"{small_memory:.0f} MB, {large_memory:.0f} MB"
    rows.append([f"memory at {FEW_ROUNDS:,} and {ROUNDS:,}", "", memory, "constant"])
    for name, what, target in ("strategy", "with resplits", "1"), ("advise", "2,2 v 2", "0.2"):
        taken = (f"{best[key]:.3f} s" for key in (name, f"whole {name}"))
        rows.append([f"{name}, {what}", *taken, f"{target} s"])
    for label, *cells in rows:
        print(f"{label:38}" + "".join(f"{cell:>18}" for cell in cells))
    if not freebj:
        print("freebj is not on PATH, so there is nothing to compare with.")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        computation = COMPUTATIONS[sys.argv[1]]()
        began = time.perf_counter()
        computation()
        print(time.perf_counter() - began)
    else:
        main()
