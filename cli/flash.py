"""`holecard flash`: its flags, and what it prints."""

import argparse

from ..model.errors import InputError
from ..rtl.boards.catalogue import BOARDS
from .bitstream import add_board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board(parser)


def run(args: argparse.Namespace) -> None:
    board = BOARDS[args.board]
    bitstream = args.out / board.bitstream
    if not bitstream.is_file():
        raise InputError(f"there is no {bitstream}: run `make bitstream BOARD={board.name}` first")
    board.load(bitstream)
    print(f"Loaded {bitstream}. Try: holecard selftest --backend serial --port /dev/ttyUSB0")
