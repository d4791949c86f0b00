"""`holecard bitstream`: its flags, and what it prints."""

import argparse
import json
import sys
import time
from pathlib import Path

from ..model.engine.link import DEFAULT_BAUD
from ..rtl.boards.catalogue import BOARDS
from . import options


def add_board(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", type=str.lower, choices=BOARDS, required=True)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the build's folder")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board(parser)
    options.add_engine(parser, default_core="the board's, in a size that suits it")
    parser.add_argument("--mhz", type=int, metavar="N", help="the clock (default: the board's)")
    options.add_baud(parser)
    options.add_json(parser)


def run(args: argparse.Namespace) -> None:
    board, started = BOARDS[args.board], time.monotonic()
    geometry = board.geometry(args.core, args.blocks, args.lanes, args.engine)
    baud = DEFAULT_BAUD if args.baud is None else args.baud

    def report(step: str) -> None:
        minutes, seconds = divmod(int(time.monotonic() - started), 60)
        print(f"{minutes:2}:{seconds:02}  {step}", file=sys.stderr, flush=True)

    built = board.build(geometry, args.out, args.mhz, baud, report)
    if args.json:
        fields = {
            "board": board.name,
            "bitstream": built.bitstream and str(built.bitstream),
            **geometry.as_json(),
            "mhz": round(built.mhz, 2),
            "fmax": built.fmax,
            "baud": baud,
            "used": built.used,
            "available": board.rating,
        }
        print(json.dumps(fields))
        return
    summary = f"{board.name}: {geometry}, {built.mhz:.4g} MHz, {baud:,} baud"
    if built.bitstream is None:
        print(f"Wrote a Quartus project into {args.out} ({summary}).")
        print("quartus_sh is not on PATH, so there is no bitstream yet.")
        return
    print(f"Wrote {built.bitstream} ({summary})\n")
    for resource, count in built.used.items():
        total = board.rating[resource]
        print(f"{resource:12}{count:7,} of {total:6,} {count / total:5.0%}")
    print(f"{'Fmax':12}{built.fmax:7.1f} MHz, routed")
