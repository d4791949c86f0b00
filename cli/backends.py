"""The one place that picks a bus."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pkgutil import resolve_name

from ..hps import BoardBus, Bus, Driver, ModelBus, SerialBus
from ..hps.handshake import identify
from ..model.engine.bus import Write
from ..model.engine.declaration import AnyGeometry
from ..model.engine.link import DEFAULT_BAUD
from ..model.errors import InputError
from ..model.shoe.geometry import DEFAULT_BLOCKS, MAX_BLOCKS, SHOE
from .options import add_base, add_baud, add_engine, add_geometry, any_geometry_from

SOFTWARE = "software"
BOARD, SERIAL = CHIPS = ("board", "serial")
ENGINES = ("model", "verilator", *CHIPS)
_OWN_FLAGS = {"base": BOARD, "port": SERIAL, "baud": SERIAL}


def _add_choice(parser: argparse.ArgumentParser, choices: Sequence[str], default: str) -> None:
    add = parser.add_argument
    add("--backend", type=str.lower, choices=choices, default=default, help=f"(default {default})")
    add("--port", metavar="DEVICE", help="the serial port, such as /dev/ttyUSB0")
    add_baud(parser)


def add_backend(
    parser: argparse.ArgumentParser, choices: Sequence[str] = ENGINES, either_engine: bool = False
) -> None:
    _add_choice(parser, choices, "model")
    (add_engine if either_engine else add_geometry)(parser)
    add_base(parser)
    parser.set_defaults(board_base=0, engine=None)  # the board file has its own base


def add_shoe_backend(parser: argparse.ArgumentParser) -> None:
    _add_choice(parser, (SOFTWARE, "model", "verilator", SERIAL), SOFTWARE)
    words = f"of the shoe engine, 1 to {MAX_BLOCKS} (default {DEFAULT_BLOCKS}, or the board's)"
    parser.add_argument("--blocks", type=int, metavar="N", help=words)
    parser.set_defaults(engine=SHOE.name, core=None, lanes=None, base=None)


def _check_flags(args: argparse.Namespace) -> None:
    for flag, backend in _OWN_FLAGS.items():
        if getattr(args, flag) is not None and args.backend != backend:
            raise InputError(f"--{flag} is for --backend {backend}, not {args.backend}")


def bus_from(args: argparse.Namespace) -> Bus:
    _check_flags(args)
    if args.backend == BOARD:
        return BoardBus(args.board_base if args.base is None else args.base)
    if args.backend == SERIAL:
        if not args.port:
            raise InputError("--backend serial needs --port, such as --port /dev/ttyUSB0")
        return SerialBus(args.port, DEFAULT_BAUD if args.baud is None else args.baud)
    geometry = any_geometry_from(args)
    if args.backend == "verilator":
        # By name, since Amaranth is slow to import, and not on the board.
        verilator_bus: Callable[..., Bus] = resolve_name("holecard.rtl:VerilatorBus")
        notice = f"Compiling the Verilog ({geometry}). Later runs reuse it."
        return verilator_bus(geometry, lambda: print(notice, file=sys.stderr))
    return ModelBus(geometry)


def check_fit(args: argparse.Namespace, geometry: AnyGeometry) -> None:
    """A board's geometry is that of its bitstream, whatever the flags ask for."""
    found = {"engine": geometry.engine.name, **geometry.as_json()}
    for flag in "engine", "core", "blocks", "lanes":
        asked = getattr(args, flag)
        if asked not in (None, found.get(flag)):
            raise InputError(f"--{flag} {asked} does not fit the board ({geometry})")


def driver_from(args: argparse.Namespace, bus: Bus) -> Driver:
    driver = Driver(bus)
    check_fit(args, driver.geometry)
    return driver


@contextmanager
def connected(args: argparse.Namespace) -> Iterator[Driver]:
    """The driver that the flags ask for. Its bus is closed afterwards."""
    with bus_from(args) as bus:
        yield driver_from(args, bus)


class _OpenedOnUse(Bus):
    """So a game that the engine cannot play is refused at once, and not after compiling."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args

    @cached_property
    def _bus(self) -> Bus:
        bus = vars(self)["_bus"] = bus_from(self._args)  # for `close`, should the check fail
        check_fit(self._args, identify(bus, SHOE))
        return bus

    def read(self, address: int) -> int:
        return self._bus.read(address)

    def write(self, address: int, value: int) -> None:
        self._bus.write(address, value)

    def wait(self, clocks: int) -> None:
        self._bus.wait(clocks)

    def transfer(self, writes: Sequence[Write], reads: Sequence[int]) -> list[int]:
        return self._bus.transfer(writes, reads)

    def close(self) -> None:
        if "_bus" in vars(self):
            self._bus.close()


@contextmanager
def shoe_bus(args: argparse.Namespace) -> Iterator[Bus | None]:
    """None for the software simulator."""
    _check_flags(args)
    if args.backend != SOFTWARE:
        with _OpenedOnUse(args) as bus:
            yield bus
    elif args.blocks is None:
        yield None
    else:
        raise InputError(f"--blocks is for the engine, not for --backend {SOFTWARE}")
