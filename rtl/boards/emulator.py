"""A board without a board: its design in Verilator, bit by bit on the line, behind a pty."""

import ctypes
import os
import select
import tty
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...model.engine.declaration import AnyGeometry
from ...model.engine.link import DEFAULT_BAUD, IDLE_SECONDS
from ..toolchain import tools, verilator
from .design import DESIGN, design_verilog

MHZ = 25  # as slow as the line allows, so that a byte takes few clocks

# A board's tenth of a second would take Verilator up to a minute. This is still longer than any
# load stalls the bus, and `Emulator` stops the clock for the rest of the time.
_IDLE_SECONDS = 0.001
_SLOTS = 8  # byte times in a step: enough for an answer to begin


def compile_board(folder: Path, verilog: str, top: str = DESIGN, optimise: str = "-O2") -> Path:
    clocks_a_bit = MHZ * 1e6 / DEFAULT_BAUD
    harness = tools.render(Path(__file__).with_name("emulator.cpp"), clocks_a_bit=clocks_a_bit)
    return verilator.compile_library(folder, verilog, top, harness, optimise)


def library_for(geometry: AnyGeometry, on_build: Callable[[], None] | None = None) -> Path:
    def build(folder: Path) -> Path:
        if on_build:
            on_build()
        verilog = design_verilog(geometry, "lattice", MHZ * 1e6, DEFAULT_BAUD, _IDLE_SECONDS)
        return compile_board(folder, verilog)

    return verilator.cached_build("board", geometry, build)


class SimulatedBoard:
    """The compiled design. Its clock runs only in `step`."""

    def __init__(self, path: Path) -> None:
        library = self._library = verilator.load_library(path)
        library.holecard_open.restype = ctypes.c_void_p
        self._handle = ctypes.c_void_p(library.holecard_open())
        weakref.finalize(self, library.holecard_close, self._handle).atexit = False

    def step(self, waiting: bytearray) -> bytes:
        """Take a few bytes from `waiting`, if it has any, and return what the board sent."""
        request, reply = bytes(waiting[:_SLOTS]), ctypes.create_string_buffer(_SLOTS + 1)
        del waiting[:_SLOTS]
        count = self._library.holecard_exchange(self._handle, request, len(request), _SLOTS, reply)
        return reply.raw[:count]

    @property
    def running(self) -> bool:
        return bool(self._library.holecard_running(self._handle))

    @property
    def mid_frame(self) -> bool:
        return bool(self._library.holecard_mid_frame(self._handle))


class Emulator:
    """`board` behind the pty at `path`, which takes any baud rate and outlives its clients."""

    def __init__(self, board: SimulatedBoard) -> None:
        self._board = board
        # While we hold the clients' end too, the pty does not hang up when one of them leaves.
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        self.path = os.ttyname(self._theirs)

    def serve(self) -> None:
        """Until interrupted. A board at rest takes no CPU time."""
        board, waiting, busy = self._board, bytearray(), False
        while True:
            if busy or (board.running and not board.mid_frame):
                waiting += self._receive(0)
            else:
                waiting += self._receive(IDLE_SECONDS if board.mid_frame else None)
                while board.mid_frame and not waiting:  # its time is up
                    board.step(waiting)
            sent, reply = bool(waiting), board.step(waiting)
            with suppress(BlockingIOError):  # nobody is listening, and the line does not wait
                os.write(self._ours, reply)
            busy = sent or bool(reply)

    def _receive(self, seconds: float | None) -> bytes:
        readable, _, _ = select.select([self._ours], [], [], seconds)
        return os.read(self._ours, 1 << 16) if readable else b""
