"""What `make sim` does for any engine."""

import json
import shlex
from pathlib import Path

from holecard.cli import options
from holecard.cli.main import Parser
from holecard.model import EngineError, InputError
from holecard.model.support.work import choose_seed
from holecard.rtl import engine_verilog
from holecard.rtl.toolchain.verilog import TOP
from tb.harness.runner import SIMULATORS, BenchFailed, run_bench
from tb.harness.waves import write_readable


def parser_for(module, description):
    parser = Parser(prog=f"python -m {module}", description=description)
    parser.add_argument("--sim", type=str.lower, choices=SIMULATORS, default="icarus")
    parser.add_argument("--waves", choices=("0", "1"), default="0")
    parser.add_argument("--options", default="", help="flags for the rules and the shoe")
    parser.add_argument("--out", type=Path, default=Path("build/sim"))
    options.add_seed(parser)
    return parser


def parse(parser, argv):
    """The arguments, with a seed, and with `flags` for the words of --options."""
    args = parser.parse_args(argv)
    args.seed = choose_seed(args.seed)
    try:
        args.flags = shlex.split(args.options)
    except ValueError as error:
        raise InputError(f"OPTIONS: {error}") from None
    return args


def simulate(args, name, design, bench, **given):
    """Run `bench` on the engine of geometry `design`, and return the result.json that it writes.

    If that names a `game` with a `block`, the waveform's layout shows that block.
    """
    folder = args.out / f"{args.sim}-{name}"
    for stale in "result.json", "holecard.vcd", "holecard.gtkw", "dump.vcd":
        (folder / stale).unlink(missing_ok=True)
    verilog, waves = engine_verilog(design), args.waves == "1"
    result = {}
    try:
        run_bench(args.sim, verilog, TOP, bench, folder.absolute(), waves=waves, **given)
        result = json.loads((folder / "result.json").read_text())
    except BenchFailed as error:
        raise EngineError(f"the bench broke off: {error}") from None
    finally:
        if (folder / "dump.vcd").exists():
            block = result.get("game", {}).get("block", 0)
            write_readable(folder / "dump.vcd", folder / "holecard.vcd", block)
            (folder / "dump.vcd").unlink()
            print(f"Waveform: {folder / 'holecard.vcd'}")
    return result


def print_counts(rtl, model):
    """Both give counts by name. Returns the names that differ."""
    differing = [name for name in model if rtl.get(name) != model[name]]
    print(f"\n{'Counter':18}{'RTL':>9}{'Model':>9}")
    for name, count in model.items():
        print(f"{name:18}{rtl.get(name, '-'):>9}{count:>9}{'  <- differs' * (name in differing)}")
    print()
    return differing


def print_replay(args, **variables):
    variables = {"sim": args.sim, **variables, "waves": 1}
    variables |= {"options": args.options} if args.options else {}
    words = [f"{name.upper()}={shlex.quote(str(value))}" for name, value in variables.items()]
    print(f"Replay it with a waveform:\n  make sim {' '.join(words)}")
