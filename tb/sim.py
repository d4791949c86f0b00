"""`make sim`: play a hand on the RTL under cocotb, and compare it with the golden reference."""

import shlex
import sys
from dataclasses import asdict

from holecard.cli import options
from holecard.cli.main import Parser, exit_status
from holecard.cli.options import query_in_words
from holecard.model import EngineError
from holecard.model.engine import plan
from holecard.model.errors import require_whole
from holecard.model.hand import reference
from holecard.model.hand.counts import by_register
from holecard.model.hand.job import Job
from holecard.model.hand.odds import estimate
from tb.harness import simulation

MAX_GAMES = 1_000_000  # cocotb follows every clock; `odds --backend verilator` does not


def parse(argv):
    parser = simulation.parser_for("tb.sim", __doc__)
    parser.add_argument("--hand", default="10,3")
    parser.add_argument("--dealer", default="7")
    parser.add_argument("--games", type=options.count, default=6000)
    options.add_geometry(parser)
    args = simulation.parse(parser, argv)
    require_whole("GAMES", args.games, 1, MAX_GAMES)

    question = Parser(prog="holecard odds")
    options.add_query(question)
    query = options.query_from(
        question.parse_args([args.hand, "--dealer", args.dealer, *args.flags])
    )
    return args, query, options.geometry_from(args)


def print_next_steps(args, geometry, game):
    shared = {"games": args.games, "seed": args.seed, **asdict(geometry)}
    simulation.print_replay(args, hand=args.hand, dealer=args.dealer, **shared)
    if game and game["game"] < plan.games_per_lane(args.games, geometry):
        trace = [".venv/bin/holecard", "trace", args.hand, "--dealer", args.dealer, *args.flags]
        for name, value in (shared | game).items():
            trace += f"--{name}", str(value)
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

    result = simulation.simulate(
        *(args, geometry.core, geometry, "tb.rtl.hand.bench_sim"),
        query=asdict(query),
        geometry=asdict(geometry),
        games=args.games,
        seed=args.seed,
    )
    expected = {register.name: count for register, count in by_register(model).items()}
    cause = result["cause"]
    if (differing := simulation.print_counts(result["results"], expected)) and not cause:
        cause = (
            f"Every lane reported the right games, yet the count is wrong in "
            f"{', '.join(differing)}: look at the tally and the registers."
        )
    if result["complaint"]:
        print(f"The driver stopped: {result['complaint']}")
    if cause or result["complaint"]:
        print(cause or "Every game and counter is right: look at the registers and the SRAMs.")
        print_next_steps(args, geometry, result["game"])
        sys.stdout.flush()
        raise EngineError("FAIL: the RTL differs from the model")
    print(f"Win {odds.win:.1%}, tie {odds.tie:.1%}, in {result['results']['clocks']:,} clocks.")
    print("PASS: the RTL equals the model in every counter and every game.")


def main(argv=None):
    return exit_status(lambda: run(argv))


if __name__ == "__main__":
    sys.exit(main())
