"""What stands between a driver and an engine."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

_Self = TypeVar("_Self")


class WordBus(Protocol):
    """All that a driver needs: aligned 32-bit accesses at the ARM's physical addresses."""

    def read(self, address: int) -> int: ...

    def write(self, address: int, value: int) -> None: ...

    def wait(self, clocks: int) -> None:
        """Let about this many of the engine's clocks pass."""


class Bus(WordBus, Protocol):
    """A subclass writes `read`, `write` and `wait`, and the rest only if it can do better."""

    def read_block(self: WordBus, address: int, count: int) -> list[int]:
        """`count` successive words."""
        return [self.read(address + 4 * index) for index in range(count)]

    def write_block(self: WordBus, address: int, words: Sequence[int]) -> None:
        for index, word in enumerate(words):
            self.write(address + 4 * index, word)

    def close(self) -> None:
        """Let go of whatever the bus holds. The end of a `with` block does this."""
        return

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def write_block(bus: WordBus, address: int, words: Sequence[int]) -> None:
    """In the bus's own way if it has one, and otherwise word by word."""
    getattr(type(bus), "write_block", Bus.write_block)(bus, address, words)
