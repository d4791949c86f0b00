"""`make sim`: play a hand on the RTL under cocotb, and compare it with the golden reference."""

import json
import shlex
import sys
from dataclasses import asdict
from pathlib import Path

from holecard.cli import options
from holecard.cli.main import Parser, exit_status
from holecard.cli.options import query_in_words
from holecard.model import EngineError, InputError
from holecard.model.engine import plan
from holecard.model.errors import require_whole
from holecard.model.hand import reference
from holecard.model.hand.counts import Counts, by_register
from holecard.model.hand.job import Job
from holecard.model.hand.odds import estimate
from holecard.model.support.work import choose_seed
from holecard.rtl import engine_verilog
from holecard.rtl.toolchain.verilog import TOP
from tb.harness.runner import SIMULATORS, BenchFailed, run_bench
from tb.harness.waves import write_readable

MAX_GAMES = 1_000_000  # cocotb follows every clock; `odds --backend verilator` does not


def parse(argv):
    parser = Parser(prog="python -m tb.sim", description=__doc__)
    parser.add_argument("--sim", type=str.lower, choices=SIMULATORS, default="icarus")
    parser.add_argument("--hand", default="10,3")
    parser.add_argument("--dealer", default="7")
    parser.add_argument("--games", type=options.count, default=6000)
    parser.add_argument("--waves", choices=("0", "1"), default="0")
    parser.add_argument("--options", default="", help="rule and shoe flags of holecard odds")
    parser.add_argument("--out", type=Path, default=Path("build/sim"))
    options.add_seed(parser)
    options.add_geometry(parser)
    args = parser.parse_args(argv)
    require_whole("GAMES", args.games, 1, MAX_GAMES)
    args.seed = choose_seed(args.seed)

    try:
        args.flags = shlex.split(args.options)
    except ValueError as error:
        raise InputError(f"OPTIONS: {error}") from None
    question = Parser(prog="holecard odds")
    options.add_query(question)
    query = options.query_from(
        question.parse_args([args.hand, "--dealer", args.dealer, *args.flags])
    )
    return args, query, options.geometry_from(args)


def simulate(args, query, geometry):
    folder = args.out / f"{args.sim}-{geometry.core}"
    for stale in "result.json", "holecard.vcd", "dump.vcd":
        (folder / stale).unlink(missing_ok=True)
    try:
        run_bench(
            *(args.sim, engine_verilog(geometry), TOP, "tb.rtl.hand.bench_sim", folder.absolute()),
            waves=args.waves == "1",
            query=asdict(query),
            geometry=asdict(geometry),
            games=args.games,
            seed=args.seed,
        )
    except BenchFailed as error:
        raise EngineError(f"the bench broke off: {error}") from None
    finally:
        if (folder / "dump.vcd").exists():
            write_readable(folder / "dump.vcd", folder / "holecard.vcd")
            (folder / "dump.vcd").unlink()
            print(f"Waveform: {folder / 'holecard.vcd'}")
    return json.loads((folder / "result.json").read_text())


def print_counts(rtl, model):
    print(f"\n{'Counter':18}{'RTL':>9}{'Model':>9}")
    counted = by_register(rtl) if rtl else {}
    for register, theirs in by_register(model).items():
        ours = counted.get(register, "-")
        print(f"{register.name:18}{ours:>9}{theirs:>9}{'  <- differs' * (ours != theirs)}")
    print()


def print_first_difference(args, geometry, differences):
    if not differences:
        print("Every lane played the right games: look at the tally and the registers.")
    else:
        first = differences[0]
        print(
            f"First difference: block {first['block']}, lane {first['lane']}, game "
            f"{first['game']}, from {first['time_ns']:,} ns. "
            f"{len(differences)} of {geometry.total_lanes} lanes differ.\n"
            f"  RTL    {first['rtl']}\n  model  {first['model']}"
        )
    shared = {"games": args.games, "seed": args.seed, **asdict(geometry)}
    variables = {"sim": args.sim, "hand": args.hand, "dealer": args.dealer, **shared, "waves": 1}
    variables |= {"options": args.options} if args.options else {}
    replay = [f"{name.upper()}={shlex.quote(str(value))}" for name, value in variables.items()]
    print(f"Replay it with a waveform:\n  make sim {' '.join(replay)}")
    if differences and first["game"] < plan.games_per_lane(args.games, geometry):
        shared |= {name: first[name] for name in ("block", "lane", "game")}
        trace = [".venv/bin/holecard", "trace", args.hand, "--dealer", args.dealer, *args.flags]
        trace += [word for name, value in shared.items() for word in (f"--{name}", str(value))]
        print(f"See the model's game card by card:\n  {shlex.join(trace)}")


def run(argv):
    args, query, geometry = parse(argv)
    (only_run,) = plan.runs(args.games, args.seed, geometry)
    job = Job.for_query(query, only_run.games_per_lane)
    model = reference.play(job, only_run.seed_words, geometry)
    odds = estimate(query, model, args.seed)
    print(query_in_words(query), end="\n\n")
    print(f"Playing {model.games:,} games under {args.sim} ({geometry}), seed {args.seed}")
    sys.stdout.flush()

    result = simulate(args, query, geometry)
    counted = result["counts"]
    rtl = counted and Counts(**counted | {"cards": tuple(counted["cards"])})
    print_counts(rtl, model)
    if result["error"]:
        print(f"The driver stopped: {result['error']}")
    if rtl != model or result["differences"]:
        print_first_difference(args, geometry, result["differences"])
        sys.stdout.flush()
        raise EngineError("FAIL: the RTL differs from the model")
    print(f"Win {odds.win:.1%}, tie {odds.tie:.1%}, in {result['clocks']:,} clocks.")
    print("PASS: the RTL equals the model in every counter and every game.")


def main(argv=None):
    return exit_status(lambda: run(argv))


if __name__ == "__main__":
    sys.exit(main())
