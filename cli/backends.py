"""The one place that picks a bus."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name

from ..hps import BoardBus, Bus, Driver, ModelBus
from ..model.errors import InputError
from .options import add_base, add_geometry, geometry_from

BOARD = "board"
ENGINES = ("model", "verilator", BOARD)


def add_backend(parser: argparse.ArgumentParser, choices: Sequence[str] = ENGINES) -> None:
    parser.add_argument(
        "--backend", type=str.lower, choices=choices, default="model", help="(default %(default)s)"
    )
    add_geometry(parser)
    add_base(parser)
    parser.set_defaults(board_base=0)  # the board file has its own


def bus_from(args: argparse.Namespace) -> Bus:
    if args.backend == BOARD:
        return BoardBus(args.board_base if args.base is None else args.base)
    if args.base is not None:
        raise InputError(f"--base is for --backend board, not {args.backend}")
    geometry = geometry_from(args)
    if args.backend == "verilator":
        # By name, since Amaranth is slow to import, and not on the board.
        verilator_bus: Callable[..., Bus] = resolve_name("holecard.rtl:VerilatorBus")
        notice = f"Compiling the Verilog ({geometry}). Later runs reuse it."
        return verilator_bus(geometry, lambda: print(notice, file=sys.stderr))
    return ModelBus(geometry)


def driver_from(args: argparse.Namespace, bus: Bus) -> Driver:
    driver = Driver(bus)
    # A board's geometry is that of its bitstream, whatever the flags ask for.
    for flag in "core", "blocks", "lanes":
        asked = getattr(args, flag)
        if asked not in (None, getattr(driver.geometry, flag)):
            raise InputError(f"--{flag} {asked} does not fit the board ({driver.geometry})")
    return driver


@contextmanager
def connected(args: argparse.Namespace) -> Iterator[Driver]:
    """The driver that the flags ask for. Its bus is closed afterwards."""
    with bus_from(args) as bus:
        yield driver_from(args, bus)
