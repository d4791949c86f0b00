"""RGB565 pixels, and the primitives that draw on them."""

from array import array
from functools import lru_cache
from typing import NamedTuple

from .shapes import OPAQUE, OVERSHOOT, Mask, lettering, rounded_box

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
RGB_MASKS = (0xF800, 0x07E0, 0x001F)


def rgb(code: int) -> int:
    """0xRRGGBB as RGB565."""
    return code >> 8 & 0xF800 | code >> 5 & 0x07E0 | code >> 3 & 0x001F


@lru_cache(maxsize=1 << 15)
def blend(under: int, over: int, cover: int) -> int:
    mixed = 0
    for mask in RGB_MASKS:
        step = mask & -mask
        level = ((over & mask) * cover + (under & mask) * (OPAQUE - cover)) // step
        mixed |= (level + OPAQUE // 2) // OPAQUE * step
    return mixed


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def centre(self) -> int:
        return self.x + self.width // 2

    @property
    def right(self) -> int:
        return self.x + self.width

    def inset(self, margin: int) -> "Box":
        x, y, width, height = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


class Canvas:
    """Whatever falls outside it is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = array("H", [0]) * (width * height)

    def paint(self, left: int, top: int, mask: Mask, colour: int) -> None:
        pixels, width, height = self.pixels, self.width, self.height
        solid = array("H", [colour])
        for x, y, length, cover in mask.runs:
            x, y = x + left, y + top
            if x < 0 or x + length > width:
                x, length = max(x, 0), min(x + length, width) - max(x, 0)
            if length <= 0 or not 0 <= y < height:
                continue
            start = y * width + x
            if cover == OPAQUE:
                pixels[start : start + length] = solid * length
            else:
                for at in range(start, start + length):
                    pixels[at] = blend(pixels[at], colour, cover)

    def box(self, box: Box, colour: int, radius: int = 0) -> None:
        radius = min(radius, box.width // 2, box.height // 2)
        self.paint(box.x, box.y, rounded_box(box.width, box.height, radius), colour)

    def frame(self, box: Box, edge: int, fill: int, radius: int, thickness: int = 1) -> None:
        self.box(box, edge, radius)
        self.box(box.inset(thickness), fill, radius - thickness)

    def disc(self, x: int, y: int, radius: int, colour: int) -> None:
        self.box(Box(x - radius, y - radius, 2 * radius, 2 * radius), colour, radius)

    def label(
        self,
        x: int,
        y: int,
        text: str,
        size: int,
        colour: int,
        align: float = CENTRE,
        spacing: int = 0,
    ) -> None:
        """Large text, with the top of its capitals at `y`."""
        mask = lettering(text, size, spacing)
        self.paint(x - int(mask.width * align), y - OVERSHOOT, mask, colour)

    def paste(self, left: int, top: int, source: "Canvas", outline: Mask) -> None:
        """Copy the pixels that `outline` covers wholly. They must all land on this canvas."""
        for x, y, length, cover in outline.runs:
            if cover == OPAQUE:
                to, start = (top + y) * self.width + left + x, y * source.width + x
                self.pixels[to : to + length] = source.pixels[start : start + length]
