"""All that the driver needs from whatever stands between it and the engine."""

from typing import Protocol


class Bus(Protocol):
    """Aligned 32-bit accesses at the ARM's physical addresses."""

    def read(self, address: int) -> int: ...

    def write(self, address: int, value: int) -> None: ...

    def wait(self, clocks: int) -> None:
        """Let about this many of the engine's clocks pass."""
