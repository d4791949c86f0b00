"""Standard output and standard error: styled text, notes and progress."""

import sys
import time
from typing import TextIO

_QUIET_SECONDS = 1.0
_WIDTH = 30


def print_styled(text: str, end: str = "\n", file: TextIO | None = None) -> None:
    """Print colours or cursor moves. Not for users' text."""
    print(text, end=end, file=file, flush=True)


def note(text: str) -> None:
    print(f"holecard: note: {text}", file=sys.stderr)


class ProgressBar:
    """Call it with the work done and the total. Short jobs show nothing."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._terminal = sys.stderr.isatty()
        self._started = time.monotonic()
        self._next_draw = self._started + _QUIET_SECONDS
        self._drawn = 0

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._terminal and self._drawn:
            print_styled("\r" + " " * self._drawn, "\r", sys.stderr)

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if now < self._next_draw or not 0 < done < total:
            return
        # A log gets a line now and then; a terminal gets one line, redrawn.
        self._next_draw = now + (0.1 if self._terminal else 5.0)
        bar = ("#" * (_WIDTH * done // total)).ljust(_WIDTH, ".")
        left = (now - self._started) * (total - done) / done
        line = f"[{bar}] {done / total:4.0%} of {total:,} {self._unit}"
        if done > total / 20 or now > self._started + 10:  # until then, start-up swamps the rate
            line += f", {left:.0f} s left"
        if self._terminal:
            self._drawn = max(self._drawn, len(line))
            print_styled("\r" + line.ljust(self._drawn), "", sys.stderr)
        else:
            print(line, file=sys.stderr, flush=True)
