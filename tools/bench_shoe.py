"""The shoe engine in Verilator, and what that projects for a chip, beside `simulate` and freebj."""

import shutil
import time
from collections.abc import Sequence

from holecard.casino import Rules, Simulation, simulate
from holecard.hps import Bus
from holecard.model.engine import link
from holecard.model.shoe import registers as reg
from holecard.model.shoe.geometry import SHOE, ShoeGeometry
from holecard.rtl import VerilatorBus
from tools.bench import ACCESS_SECONDS
from tools.bench_boards import TRIP_SECONDS, routed
from tools.bench_casino import FREEBJ_ROUNDS, FREEBJ_RULES, run

ROUNDS = 40_000_000
LONG_RUN = 4_000_000  # rounds a block: about what a run grows to in a long simulation
TRIPS_A_RUN = 5


def timed(rounds: int, bus: Bus | None = None) -> tuple[Simulation, float]:
    """The result, and its rounds a CPU second."""
    began, threads = time.process_time(), None if bus else 1
    result = simulate(
        Rules(6), count="hi-lo", deviations="hi-lo", rounds=rounds, seed=1, bus=bus, threads=threads
    )
    return result, result.rounds / (time.process_time() - began)


def words_a_run(geometry: ShoeGeometry) -> int:
    return geometry.seed_words + reg.BINS.words + 2 * len(reg.SETTINGS)


def rows(engine: Simulation, whole: ShoeGeometry) -> Sequence[tuple[str, float]]:
    """Projected rounds a second, for the DE1-SoC and for each routed default."""
    a_block = engine.rounds / (engine.clocks or 0) / whole.blocks
    host = engine["runs"] * words_a_run(whole) * ACCESS_SECONDS
    chip = engine.rounds / (a_block * whole.blocks * whole.default_mhz * 1e6)
    found = [
        (f"projected: DE1-SoC at an assumed {whole.default_mhz} MHz", engine.rounds / chip),
        ("  with the ARM's accesses", engine.rounds / (chip + host)),
    ]
    for name, (blocks, mhz) in routed(SHOE.name):
        chip = LONG_RUN / (a_block * mhz * 1e6)
        line = 40 * words_a_run(ShoeGeometry(blocks)) / link.DEFAULT_BAUD
        found += [
            (f"routed: {name}, {blocks} at {mhz} MHz", blocks * LONG_RUN / chip),
            ("  with the link", blocks * LONG_RUN / (chip + line + TRIPS_A_RUN * TRIP_SECONDS)),
        ]
    return found


def main() -> None:
    whole = ShoeGeometry()
    timed(1)  # loads the kernel
    with VerilatorBus(whole) as bus:
        engine, in_verilator = timed(ROUNDS, bus=bus)
    rates = [
        ("measured: simulate, one thread", timed(5 * ROUNDS)[1]),
        ("measured: the engine in Verilator", in_verilator),
    ]
    if shutil.which("freebj"):
        seconds, _ = run("freebj", f"-n {FREEBJ_ROUNDS} {FREEBJ_RULES}")
        rates.append(("measured: freebj, one thread, no count", FREEBJ_ROUNDS / seconds))
    print(f"Six decks dealt to 75%, Hi-Lo with index plays ({whole}):")
    print(f"{engine.rounds:,} rounds in {engine['runs']} runs and {engine.clocks:,} clocks,")
    print(f"or {engine.rounds / (engine.clocks or 0):.2f} a clock. Millions of rounds a second:\n")
    for label, rate in *rates, *rows(engine, whole):
        print(f"{label:46}{rate / 1e6:10,.2f}")
    print("\nRouted: that clock times the simulated rounds a clock. No board has run.")


if __name__ == "__main__":
    main()
