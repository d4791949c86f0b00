"""Times the casino tools on one thread, beside freebj if that is on PATH.

Every figure is the best of five, in CPU seconds, each in a process of its own, so that nothing is
warm but the caches on disk. "Computing" leaves out starting Python and importing.
"""

import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from holecard.casino import Rules, advise, indices, strategy
from holecard.casino.player import Player
from holecard.casino.simulation.simulator import Simulator
from holecard.casino.simulation.table import Table
from holecard.casino.solver.optimal import chart_for

RULES = Rules(decks=6)
SEATS = 7
REPEATS = 5
ROUNDS = 200_000_000  # for the whole command
TIMED_HANDS = 56_000_000  # for computing alone
FEW_ROUNDS = 2_000_000
FREEBJ_ROUNDS = 10_000_000
FREEBJ_RULES = "-j 1 -d 6 -p 75% --ahc --s17 --das --db-any2 --no-surr --no-playAA --max-splits 4"
HOLECARD = str(Path(sys.executable).with_name("holecard"))


def simulating(players: int) -> Callable[[], object]:
    simulator = Simulator(RULES, Table(players=players), Player(chart_for(RULES)))
    list(simulator.batches(1, 1, 1))  # loads the kernel
    return lambda: sum(batch.rounds for batch in simulator.batches(TIMED_HANDS // players, 1, 1))


COMPUTATIONS: dict[str, Callable[[], Callable[[], object]]] = {
    "simulate": lambda: simulating(1),
    "seats": lambda: simulating(SEATS),
    "strategy": lambda: lambda: strategy(RULES),
    "indices": lambda: lambda: indices(RULES, top=1000),
    "advise": lambda: lambda: advise("2,2", 2, RULES),  # small cards leave the most ways to draw
}
EXACT = {  # the command, and the most seconds that its computing should take
    "strategy": ("strategy", 1),
    "indices": ("indices --top 1000", 10),
    "advise": ("advise 2,2 --dealer 2", 0.2),
}


def computing_seconds(name: str) -> float:
    return float(subprocess.check_output([sys.executable, __file__, name]))


def run(program: str, arguments: str) -> tuple[float, float]:
    """The seconds that a command takes, and its peak memory in MB."""
    quiet = subprocess.DEVNULL
    with subprocess.Popen([program, *arguments.split()], stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{program} {arguments} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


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
        for name, (command, _) in EXACT.items():
            times[f"whole {name}"].append(run(HOLECARD, f"{command} --decks 6")[0])
        if freebj:
            times["freebj"].append(run(freebj, f"-n {FREEBJ_ROUNDS} {FREEBJ_RULES}")[0])
    best = {name: min(seconds) for name, seconds in times.items()}

    rates = [TIMED_HANDS / best["simulate"], ROUNDS / best["whole simulate"]]
    rows = [
        ["Six decks, one thread", "Computing", "Whole command", "Target"],
        ["simulate", *(f"{rate / 1e6:.1f} M rounds/s" for rate in rates), ""],
    ]
    if freebj:
        theirs = FREEBJ_ROUNDS / best["freebj"]
        rows.append([f"freebj, {FREEBJ_ROUNDS:,} rounds", "", f"{theirs / 1e6:.1f} M rounds/s", ""])
        rows.append(["simulate / freebj", *(f"{rate / theirs:.1f}" for rate in rates), "9"])
    hands = f"{TIMED_HANDS / best['seats'] / 1e6:.1f} M hands/s"
    rows.append([f"simulate --players {SEATS}", hands, "", "as one seat"])
    memory = f"{small_memory:.0f} MB, {large_memory:.0f} MB"
    rows.append([f"memory at {FEW_ROUNDS:,} and {ROUNDS:,}", "", memory, "constant"])
    for name, (command, target) in EXACT.items():
        taken = (f"{best[key]:.3f} s" for key in (name, f"whole {name}"))
        rows.append([command, *taken, f"{target} s"])
    for label, *cells in rows:
        print(f"{label:38}" + "".join(f"{cell:>18}" for cell in cells))
    if not freebj:
        print("freebj is not on PATH, so there is nothing to compare with.")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        computation = COMPUTATIONS[sys.argv[1]]()
        began = time.process_time()
        computation()
        print(time.process_time() - began)
    else:
        main()
