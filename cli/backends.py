"""The one place that picks a bus."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name

from ..hps import BoardBus, Bus, Driver, ModelBus, SerialBus
from ..model.engine.link import DEFAULT_BAUD
from ..model.errors import InputError
from .options import add_base, add_baud, add_geometry, geometry_from

BOARD, SERIAL = CHIPS = ("board", "serial")
ENGINES = ("model", "verilator", *CHIPS)
_OWN_FLAGS = {"base": BOARD, "port": SERIAL, "baud": SERIAL}


def add_backend(parser: argparse.ArgumentParser, choices: Sequence[str] = ENGINES) -> None:
    parser.add_argument(
        "--backend", type=str.lower, choices=choices, default="model", help="(default %(default)s)"
    )
    add_geometry(parser)
    add_base(parser)
    parser.add_argument("--port", metavar="DEVICE", help="the serial port, such as /dev/ttyUSB0")
    add_baud(parser)
    parser.set_defaults(board_base=0)  # the board file has its own


def bus_from(args: argparse.Namespace) -> Bus:
    for flag, backend in _OWN_FLAGS.items():
        if getattr(args, flag) is not None and args.backend != backend:
            raise InputError(f"--{flag} is for --backend {backend}, not {args.backend}")
    if args.backend == BOARD:
        return BoardBus(args.board_base if args.base is None else args.base)
    if args.backend == SERIAL:
        if not args.port:
            raise InputError("--backend serial needs --port, such as --port /dev/ttyUSB0")
        return SerialBus(args.port, DEFAULT_BAUD if args.baud is None else args.baud)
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
