"""`holecard verilog`: its flags, and what it prints."""

import argparse
from pathlib import Path

from ..hps.buses.board import SLOWEST_MHZ
from ..model.engine.declaration import AnyGeometry
from ..model.errors import require_whole
from ..model.hand.geometry import CORES, Geometry
from ..model.shoe.geometry import ShoeGeometry
from ..model.support.outputs import make_folder, write_file
from ..rtl.boards.de1soc.handoff import Target, handoff_files
from . import options

FASTEST_MHZ = 250


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_engine(parser)
    options.add_base(parser)
    kinds: list[AnyGeometry] = [*map(Geometry.of, CORES), ShoeGeometry()]
    defaults = ", ".join(f"{each.default_mhz} for {each.kind}" for each in kinds)
    add = parser.add_argument
    add(
        "--mhz",
        type=int,
        metavar="N",
        help=f"the engine's clock, {SLOWEST_MHZ} to {FASTEST_MHZ} (default {defaults})",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="made if missing")


def run(args: argparse.Namespace) -> None:
    geometry = options.any_geometry_from(args)
    mhz = geometry.default_mhz if args.mhz is None else args.mhz
    require_whole("--mhz", mhz, SLOWEST_MHZ, FASTEST_MHZ)
    target = Target(geometry, args.base or 0, mhz)
    make_folder(args.out)
    files = handoff_files(target)
    for name, text in files.items():
        write_file(args.out / name, text)
    first, *others = files
    print(f"Wrote {args.out / first} ({target})\nand beside it {', '.join(others)}")
