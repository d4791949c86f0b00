"""A board at the end of a USB cable, by the protocol of `model.engine.link`."""

import errno
import os
import struct
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from ...model.engine import link
from ...model.engine.bus import Bus, Write, bursts, writes_at
from ...model.engine.link import CHECK, DEFAULT_BAUD, Command, LinkError
from ...model.errors import EngineError

if TYPE_CHECKING:
    import serial

_QUIET_SECONDS = 2 * link.IDLE_SECONDS  # by then the board has dropped half a frame
_WRITE_BURST = 64
_QUEUED_FRAMES = link.QUEUE_BYTES // link.HEADER.size


class _Frame(NamedTuple):
    address: int
    length: int
    words: Sequence[int] = ()  # none for a read

    def encode(self) -> bytes:
        if self.address % 4 or not 0 <= self.address <= 2**32 - 4 * self.length:
            raise ValueError(f"{self.address:#x} is not the address of a word")
        command = Command.WRITE if self.words else Command.READ
        header = link.HEADER.pack(command, self.length, self.address // 4)
        return header + struct.pack(f">{len(self.words)}I", *self.words)


_READ_CHECK = _Frame(CHECK, 1)


class _SilenceError(LinkError):
    """Not one byte came."""


class SerialBus(Bus):
    """A bus to the board on serial port `port`, which it holds until `close`.

    Every call ends by reading the board's check register, so it has either done just what was
    asked or raises `EngineError`. After a fault the next call finds the start of a frame again.
    `timeout` is the seconds of silence that count as no answer.
    """

    def __init__(
        self, port: str | os.PathLike[str], baud: int = DEFAULT_BAUD, timeout: float = 2.0
    ) -> None:
        link.check_baud(baud)
        self._name, self._baud, self._timeout = os.fspath(port), baud, timeout
        self._port = _open(self._name, baud, timeout)
        self._check: int | None = None  # the board's, while we are in step with it
        try:
            with self._connected():
                try:
                    self._check = self._greet()
                except LinkError:
                    self._check = self._synchronise()
        except BaseException:
            self.close()
            raise

    def read(self, address: int) -> int:
        return self.transfer([], [address])[0]

    def write(self, address: int, value: int) -> None:
        self.transfer([(address, value)], [])

    def read_block(self, address: int, count: int) -> list[int]:
        return self.transfer([], range(address, address + 4 * count, 4))

    def write_block(self, address: int, words: Sequence[int]) -> None:
        self.transfer(writes_at(address, words), [])

    def transfer(self, writes: Sequence[Write], reads: Sequence[int]) -> list[int]:
        found = []
        with self._connected():
            for frames in _trips(writes, reads):
                check, self._check = self._check, None  # until the trip ends well
                check = self._synchronise() if check is None else check
                self._check, words = self._trip(frames, check)
                found += words
        return found

    def wait(self, clocks: int) -> None:
        slowest_hz = link.FEWEST_CLOCKS_A_BIT * self._baud
        time.sleep(max(clocks / slowest_hz, 0.001))  # a USB bridge answers no more often

    def close(self) -> None:
        self._port.close()

    @contextmanager
    def _connected(self) -> Iterator[None]:
        if not self._port.is_open:
            raise ValueError("the bus is closed")
        try:
            yield
        except OSError as error:
            raise EngineError(
                f"lost the connection to {self._name}: was the cable pulled, or is another "
                f"program reading the port? ({error})"
            ) from None

    def _trip(self, frames: Sequence[_Frame], check: int) -> tuple[int, list[int]]:
        """Returns the check register after the frames, and the words that they read."""
        answers = iter(self._exchange(frames, self._timeout))
        found: list[int] = []
        for frame in frames:
            words = frame.words or list(islice(answers, frame.length))
            if frame is _READ_CHECK:
                if words != [check]:
                    raise LinkError(f"bytes were damaged on their way to or from {self._name}")
            elif not frame.words:
                found += words
            for index, word in enumerate(words):
                check = link.checked(check, frame.address + 4 * index, bool(frame.words), word)
        return check, found

    def _exchange(self, frames: Sequence[_Frame], timeout: float) -> Sequence[int]:
        due = sum(frame.length for frame in frames if not frame.words)
        self._port.write(b"".join(frame.encode() for frame in frames))
        reply, silence = b"", 0.0
        while len(reply) < 4 * due:
            more = self._port.read(4 * due - len(reply))
            reply, silence = reply + more, 0 if more else silence + _QUIET_SECONDS
            if silence >= timeout:
                raise (LinkError if reply else _SilenceError)(
                    f"bytes were lost on their way to or from {self._name}: "
                    f"{len(reply)} of {4 * due} came back"
                )
        return struct.unpack(f">{due}I", reply)

    def _greet(self) -> int:
        """Returns the check register. Two reads of it agree only if the framing is right."""
        first, second = self._exchange([_READ_CHECK] * 2, self._timeout / 2)
        if second != link.checked(first, CHECK, False, first):
            raise LinkError(f"{self._name} gave the wrong answer")
        return link.checked(second, CHECK, False, second)

    def _synchronise(self) -> int:
        """Let the line fall quiet and greet the board again, or say why that fails."""
        heard = False
        for _ in range(link.ATTEMPTS - 1):
            deadline = time.monotonic() + self._timeout
            while self._port.read(4096) and time.monotonic() < deadline:
                pass
            try:
                return self._greet()
            except LinkError as error:
                heard = not isinstance(error, _SilenceError)
        where = f"{self._name} at {self._baud:,} baud"
        if self._baud != DEFAULT_BAUD and self._answers_at(DEFAULT_BAUD):
            raise EngineError(
                f"wrong baud rate: the board does not answer on {where}, but it does at "
                f"{DEFAULT_BAUD:,}"
            )
        if heard:
            raise EngineError(
                f"something answers on {where}, but not as a holecard bitstream does: it is "
                "another device or design, or the baud rate is wrong"
            )
        raise EngineError(
            f"no answer on {where}. If the board's first LED is not blinking, load the bitstream "
            "with `make flash`. If it is, the port is another's or the baud rate is wrong"
        )

    def _answers_at(self, baud: int) -> bool:
        try:
            self._port.baudrate = baud
            self._port.read(4096)
            self._greet()
        except (LinkError, ValueError):  # an adapter may not go so fast
            return False
        finally:
            self._port.baudrate = self._baud
        return True


def _trips(writes: Sequence[Write], reads: Sequence[int]) -> Iterator[list[_Frame]]:
    """The frames of each round trip. There is only one, unless the board's queue would overflow."""
    frames = []
    values = (value & 0xFFFFFFFF for _, value in writes)
    for address, length in bursts((address for address, _ in writes), _WRITE_BURST):
        frames.append(_Frame(address, length, list(islice(values, length))))
        if length == _WRITE_BURST:
            frames.append(_READ_CHECK)  # its answer keeps a slow line from seeming dead
    queued = 0
    for address, length in bursts(reads, link.MAX_BURST):
        if queued == _QUEUED_FRAMES:
            yield [*frames, _READ_CHECK]
            frames, queued = [], 0
        frames.append(_Frame(address, length))
        # One word leaves the board sooner than its request arrives. Behind more, requests wait.
        queued += bool(queued) or length > 1
    yield [*frames, _READ_CHECK]


def _open(name: str, baud: int, timeout: float) -> "serial.Serial":
    import serial  # the DE1-SoC does without
    from serial.tools.list_ports import comports

    try:
        port = serial.Serial(
            name,
            baud,
            timeout=_QUIET_SECONDS,
            write_timeout=timeout + 1e6 / baud,  # time for 100 kB
            exclusive=True,
        )
    except ValueError as error:
        raise EngineError(f"cannot use {name} at {baud:,} baud: {error}") from None
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.EBUSY):
            cause = "another program is using the port. Let it finish, or stop it"
        elif error.errno in (errno.EACCES, errno.EPERM):
            cause = (
                "permission denied. Join the port's group, as with `sudo usermod -aG dialout "
                "$USER`, and log in again"
            )
        else:
            ports = ", ".join(sorted(each.device for each in comports()))
            cause = "there is no such port" if error.errno == errno.ENOENT else "not a serial port"
            cause += f". This computer has {ports or 'none: is the board plugged in?'}"
        raise EngineError(f"cannot use {name}: {cause}") from None
    # Without this an FTDI chip holds each answer for 16 ms. Only Linux's drivers have it.
    with suppress(AttributeError, NotImplementedError, ValueError):
        port.set_low_latency_mode(True)
    return port
