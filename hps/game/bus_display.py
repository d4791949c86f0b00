"""The screen on the board's VGA output."""

import struct

from ..buses import Bus
from .screen import (
    CHARACTER_BASE,
    CHARACTER_ROW_BYTES,
    COLUMNS,
    PIXEL_BASE,
    PIXEL_ROW_BYTES,
    Screen,
)


class BusDisplay:
    """Writes both buffers whole the first time, and after that only the words that change."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._rows: dict[int, tuple[int, ...]] = {}  # as last written, by address

    def show(self, screen: Screen) -> None:
        self._push(PIXEL_BASE, screen.pixels.tobytes(), PIXEL_ROW_BYTES, PIXEL_ROW_BYTES)
        self._push(CHARACTER_BASE, bytes(screen.characters), CHARACTER_ROW_BYTES, COLUMNS)

    def _push(self, base: int, buffer: bytes, row_bytes: int, visible_bytes: int) -> None:
        row = struct.Struct(f"<{visible_bytes // 4}I")
        for offset in range(0, len(buffer), row_bytes):
            address = base + offset
            words, old = row.unpack_from(buffer, offset), self._rows.get(address)
            if words != old:
                for index, word in enumerate(words):
                    if old is None or word != old[index]:
                        self._bus.write(address + 4 * index, word)
                self._rows[address] = words
