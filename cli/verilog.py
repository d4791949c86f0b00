"""`holecard verilog`: its flags, and what it prints."""

import argparse
from pathlib import Path

from ..hps.buses.board import SLOWEST_MHZ
from ..model.errors import require_whole
from ..model.hand.geometry import FSM, PIPELINED
from ..model.support.outputs import make_folder, write_file
from ..rtl.boards.de1soc.handoff import handoff_files
from ..rtl.boards.de1soc.target import Target
from . import options

DEFAULT_MHZ = {FSM: 50, PIPELINED: 100}
FASTEST_MHZ = 250


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_geometry(parser)
    options.add_base(parser)
    defaults = ", ".join(f"{mhz} for {core}" for core, mhz in DEFAULT_MHZ.items())
    add = parser.add_argument
    add(
        "--mhz",
        type=int,
        metavar="N",
        help=f"the engine's clock, {SLOWEST_MHZ} to {FASTEST_MHZ} (default {defaults})",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="made if missing")


def run(args: argparse.Namespace) -> None:
    geometry = options.geometry_from(args)
    mhz = DEFAULT_MHZ[geometry.core] if args.mhz is None else args.mhz
    require_whole("--mhz", mhz, SLOWEST_MHZ, FASTEST_MHZ)
    target = Target(geometry, args.base or 0, mhz)
    make_folder(args.out)
    files = handoff_files(target)
    for name, text in files.items():
        write_file(args.out / name, text)
    first, *others = files
    print(f"Wrote {args.out / first} ({target})\nand beside it {', '.join(others)}")
