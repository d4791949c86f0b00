"""`holecard emulate`: its flags, and what it prints."""

import argparse
import sys

from ..rtl.boards import emulator
from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_engine(parser)


def run(args: argparse.Namespace) -> None:
    geometry = options.any_geometry_from(args)
    notice = f"Compiling the board ({geometry}). Later runs reuse it."
    library = emulator.library_for(geometry, lambda: _tell(notice))
    board = emulator.Emulator(emulator.SimulatedBoard(library))
    print(board.path, flush=True)
    _tell(f"Ready for `--backend serial --port {board.path}` ({geometry}). Ctrl-C ends it.")
    board.serve()


def _tell(text: str) -> None:
    """To a person only: a script must find the pty's path on the first line of either stream."""
    if sys.stderr.isatty():
        print(text, file=sys.stderr)
