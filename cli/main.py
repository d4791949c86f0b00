"""The entry point: picks the subcommand, and turns errors into messages and exit statuses."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from ..model.errors import EngineError, InputError

# Each is a module here with `add_arguments(parser)` and `run(args)`. Only the chosen one is
# imported, so a command pays for no other's libraries, and the board needs none that it lacks.
COMMANDS = {
    "odds": "The chances of a hand, from simulated games or exactly.",
    "trace": "One game of the engine, card by card, from the golden reference.",
    "play": "Play blackjack, with odds from the engine before every decision.",
    "verilog": "Write the engine as Verilog-2001, with the files that put it on a DE1-SoC.",
    "selftest": "Check every counter of an engine against the golden reference.",
    "advise": "The exact EV of every legal move for a hand, under a casino's rules.",
    "strategy": "The best chart for a casino's rules, and the exact EV of a round.",
    "simulate": "Whole shoes under a casino's rules, with your chart, count and bets.",
    "bust": "How often a hand from an infinite deck busts, by the total on which it stands.",
    "roi": "The rate of return of five simple strategies, over many trials of a few hands each.",
    "converge": "How running odds close in on the exact ones, and the games a precision needs.",
}

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _parse(words: Sequence[str], defaults: dict[str, object]) -> argparse.Namespace:
    parser = Parser(
        prog="holecard",
        description="Blackjack odds from millions of games played in hardware.",
        epilog="Try: holecard odds 10,3 --dealer 7",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    chosen = next((word for word in words if not word.startswith("-")), None)
    for name, summary in COMMANDS.items():
        # An abbreviation that works today would break when a flag is added.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module = import_module(f".{name}", __package__)
            module.add_arguments(command)
            command.set_defaults(run=module.run, **defaults)
    return parser.parse_args(words)


def _fail(message: object, status: int) -> int:
    print(f"holecard: {message}", file=sys.stderr)
    return status


def exit_status(command: Callable[[], None]) -> int:
    try:
        command()
        sys.stdout.flush()
    except InputError as error:
        return _fail(error, EXIT_BAD_INPUT)
    except EngineError as error:
        return _fail(error, EXIT_FAILED)
    except ModuleNotFoundError as error:  # the board file holds only what the board needs
        return _fail(
            f"this needs {error.name}, which is not installed here: run it on a computer that "
            "has the whole of holecard",
            EXIT_FAILED,
        )
    except KeyboardInterrupt:
        return _fail("interrupted", EXIT_INTERRUPTED)
    except BrokenPipeError:
        # The reader has gone. Python flushes once more at exit, and must find somewhere to.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_FAILED
    return 0


def main(argv: Sequence[str] | None = None, **defaults: object) -> int:
    """`defaults` replace those of the flags."""
    # NumPy loads sooner if it starts no threads, and no command would use them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    def command() -> None:
        args = _parse(sys.argv[1:] if argv is None else argv, defaults)
        args.run(args)

    return exit_status(command)
