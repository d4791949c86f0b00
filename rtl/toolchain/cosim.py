"""The real Verilog behind the driver's bus, compiled by Verilator into a shared library."""

import ctypes
import weakref
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from ...model.errors import EngineError
from ...model.hand import registers as reg
from ...model.hand.geometry import Geometry
from . import cache, verilator
from .verilog import TOP, engine_verilog

_HARNESS = Path(__file__).with_name("cosim.cpp")
_FLAGS = ("--x-assign", "fast", "-CFLAGS", "-fPIC", "-LDFLAGS", "-shared")


def compile_library(folder: Path, verilog: str) -> Path:
    return verilator.compile_model(folder, verilog, TOP, _HARNESS, flags=_FLAGS, optimise="-O2")


def library_for(geometry: Geometry, on_build: Callable[[], None] | None = None) -> Path:
    """The library for the design as it now stands. Any edit to it leads to a new build."""
    # Hashing what the Verilog is made from saves the seconds that making it takes.
    package = Path(__file__).parents[2]
    sources = [
        path.read_bytes()
        for folder in ("model", "rtl")
        for path in sorted((package / folder).rglob("*"))
        if path.suffix in (".py", ".cpp", ".jinja")
    ]
    versions = verilator.version(), metadata.version("amaranth")

    def build(folder: Path) -> Path:
        if on_build:
            on_build()
        return compile_library(folder, engine_verilog(geometry))

    return cache.cached("engine-" + cache.digest(repr(geometry), *versions, *sources), build)


class LibraryBus:
    """A bus to the engine in a compiled library. Its clock runs only in accesses and `wait`."""

    def __init__(self, path: Path) -> None:
        try:
            library = self._library = ctypes.CDLL(str(path))
        except OSError as error:
            raise EngineError(f"cannot load the compiled engine: {error}") from None
        library.holecard_open.restype = ctypes.c_void_p
        library.holecard_transfer.restype = ctypes.c_int64
        library.holecard_transfer.argtypes = [ctypes.c_void_p] + 5 * [ctypes.c_uint32]
        self._engine = ctypes.c_void_p(library.holecard_open())
        # At exit, a daemon thread may still be inside the engine.
        weakref.finalize(self, library.holecard_close, self._engine).atexit = False

    def read(self, address: int) -> int:
        return self._transfer(address, False, 0, 0b1111)

    def write(self, address: int, value: int, byteenable: int = 0b1111) -> None:
        self._transfer(address, True, value, byteenable)

    def wait(self, clocks: int) -> None:
        self._library.holecard_wait(self._engine, clocks)

    def reset(self) -> None:
        """Assert `rst` for one clock."""
        self._library.holecard_reset(self._engine)

    def _transfer(self, address: int, write: bool, value: int, byteenable: int) -> int:
        region, word = reg.MAP.locate(address)
        data: int = self._library.holecard_transfer(
            self._engine, reg.MAP.regions.index(region), word, write, value, byteenable
        )
        if data < 0:
            raise EngineError(f"the {region.name} SRAM never released waitrequest")
        return data


class VerilatorBus(LibraryBus):
    """A bus to the real Verilog. A geometry's first use builds it, after calling `on_build`."""

    def __init__(
        self, geometry: Geometry | None = None, on_build: Callable[[], None] | None = None
    ) -> None:
        super().__init__(library_for(geometry or Geometry.of(), on_build))
