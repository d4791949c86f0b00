"""Smooth-edged shapes and letters of any size, as masks that a canvas paints in any colour."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

OPAQUE = 16

Point = tuple[float, float]
_SAMPLES = [(across / 4 + 1 / 8, down / 4 + 1 / 8) for across in range(4) for down in range(4)]


class Mask(NamedTuple):
    width: int
    height: int
    runs: tuple[tuple[int, int, int, int], ...]  # x, y, length, and cover up to OPAQUE

    @classmethod
    def of(cls, width: int, height: int, cover: Mapping[tuple[int, int], int]) -> "Mask":
        runs = []
        for y in range(height):
            x = 0
            for level, pixels in groupby([cover.get((x, y), 0) for x in range(width)]):
                length = len(list(pixels))
                if level:
                    runs.append((x, y, length, level))
                x += length
        return cls(width, height, tuple(runs))

    def upside_down(self) -> "Mask":
        runs = ((self.width - x - n, self.height - 1 - y, n, level) for x, y, n, level in self.runs)
        return self._replace(runs=tuple(runs))


def _cover(depth: float) -> int:
    """Of a pixel whose centre lies this far inside an edge."""
    return round(OPAQUE * min(1.0, max(0.0, depth + 0.5)))


def region(size: int, inside: Callable[[float, float], bool]) -> Mask:
    """The points for which `inside` holds, of a square from -1 to 1 with y downwards."""
    scale = 2 / size
    cover = {
        (x, y): sum(inside((x + dx) * scale - 1, (y + dy) * scale - 1) for dx, dy in _SAMPLES)
        for y in range(size)
        for x in range(size)
    }
    return Mask.of(size, size, cover)


def strokes(width: int, height: int, lines: Iterable[Sequence[Point]], weight: float) -> Mask:
    """Lines drawn with a round pen."""
    cover: dict[tuple[int, int], int] = {}
    reach = weight / 2 + 0.5
    for (x0, y0), (x1, y1) in (segment for line in lines for segment in pairwise(line)):
        dx, dy = x1 - x0, y1 - y0
        squared = dx * dx + dy * dy or 1
        for y in range(int(min(y0, y1) - reach), int(max(y0, y1) + reach) + 1):
            for x in range(int(min(x0, x1) - reach), int(max(x0, x1) + reach) + 1):
                px, py = x + 0.5 - x0, y + 0.5 - y0
                along = min(1.0, max(0.0, (px * dx + py * dy) / squared))
                level = _cover(weight / 2 - math.hypot(px - along * dx, py - along * dy))
                cover[x, y] = max(level, cover.get((x, y), 0))
    return Mask.of(width, height, cover)


@cache
def rounded_box(width: int, height: int, radius: int) -> Mask:
    runs = []
    for y in range(height):
        rise = radius - min(y, height - 1 - y) - 0.5
        inset = 0
        while rise > 0 and inset < radius:
            level = _cover(radius - math.hypot(radius - inset - 0.5, rise))
            if level == OPAQUE:
                break
            if level:
                runs += [(inset, y, 1, level), (width - 1 - inset, y, 1, level)]
            inset += 1
        runs.append((inset, y, width - 2 * inset, OPAQUE))
    return Mask(width, height, tuple(runs))


def _lobes(x: float, y: float) -> bool:
    x = abs(x)
    point = y >= -0.1 and x <= 0.86 * ((1 - y) / 1.1) ** 1.08
    return point or math.hypot(x - 0.48, y + 0.43) <= 0.5 or (x < 0.5 and -0.5 < y < 0)


def _stem(x: float, y: float) -> bool:
    return y > 0 and abs(x) <= 0.07 + 0.36 * y**4


def _spade(x: float, y: float) -> bool:
    return _stem(x, y) or _lobes(x / 0.9, -(y + 0.17) / 0.83)


def _club(x: float, y: float) -> bool:
    leaves = min(math.hypot(x, y + 0.56), math.hypot(abs(x) - 0.54, y - 0.2))
    return _stem(x, y) or leaves <= 0.43 or math.hypot(x, y) <= 0.24


def _diamond(x: float, y: float) -> bool:
    return math.pow(abs(x) / 0.84, 0.9) + math.pow(abs(y) / 1.04, 0.9) <= 1


@cache
def suit(letter: str, size: int) -> Mask:
    return region(size, {"S": _spade, "H": _lobes, "D": _diamond, "C": _club}[letter])


# Strokes are separated by ";". A stroke joins points "x,y" and arcs "x,y,rx,ry,from,to", in
# degrees anticlockwise. A capital reaches from y = 0 down to y = 10.
_GLYPHS = {
    "A": "0,10 4,0 8,10;1.3,7 6.7,7",
    "B": "0,0 3.6,2.35,2.4,2.35,90,-90 0,4.7 3.85,7.35,2.65,2.65,90,-90 0,10 0,0",
    "C": "4.5,5,4.5,5,48,312",
    "D": "0,0 3,5,4.4,5,90,-90 0,10 0,0",
    "E": "5.8,0 0,0 0,10 5.8,10;0,4.9 5,4.9",
    "F": "5.8,0 0,0 0,10;0,5 5,5",
    "G": "4.5,5,4.5,5,50,325 8.2,5.4 5,5.4",
    "H": "0,0 0,10;7,0 7,10;0,4.9 7,4.9",
    "I": "0,0 0,10",
    "J": "5,0 2.5,7.4,2.5,2.6,0,-175",
    "K": "0,0 0,10;6.5,0 0,6.3;2.4,4.2 6.8,10",
    "L": "0,0 0,10 5.6,10",
    "M": "0,10 0,0 4.5,7.5 9,0 9,10",
    "N": "0,10 0,0 7.2,10 7.2,0",
    "O": "4.4,5,4.4,5,0,360",
    "P": "0,10 0,0 3.6,2.9,2.8,2.9,90,-90 0,5.8",
    "Q": "4.2,5,4.2,5,0,360;5,6.8 8.4,10.6",
    "R": "0,10 0,0 3.6,2.75,2.7,2.75,90,-90 0,5.5;3.4,5.5 6.5,10",
    "S": "3.2,2.45,2.9,2.45,25,255 3.2,7.4,3.2,2.6,75,-160",
    "T": "0,0 7.4,0;3.7,0 3.7,10",
    "U": "0,0 3.5,6.6,3.5,3.4,180,360 7,0",
    "V": "0,0 3.9,10 7.8,0",
    "W": "0,0 2.7,10 5.7,0.6 8.7,10 11.4,0",
    "X": "0,0 7.2,10;7.2,0 0,10",
    "Y": "0,0 3.7,5.6 7.4,0;3.7,5.6 3.7,10",
    "Z": "0.2,0 6.6,0 0,10 6.8,10",
    "0": "3,3.4,3,3.4,0,180 3,6.6,3,3.4,180,360 6,3.4",
    "1": "0,2 3,0 3,10",
    "2": "3,2.8,2.8,2.8,165,-38 0,10 6,10",
    "3": "2.9,2.35,2.7,2.35,155,-90 2.2,4.7 3,7.35,3,2.65,90,-160",
    "4": "4.9,10 4.9,0 0,7.2 6.5,7.2",
    "5": "5.4,0 0.9,0 0.4,4.7 2.8,6.85,3.2,3.15,130,-150",
    "6": "3,6.9,3,3.1,0,360;4.4,5.6,4.4,5.6,85,180 0,6.9",
    "7": "0,0 6,0 1.9,10",
    "8": "3,2.3,2.6,2.3,0,360;3,7.3,3,2.7,0,360",
    "9": "3,3.1,3,3.1,0,360;1.6,4.4,4.4,5.6,-95,0 6,3.1",
    "$": "3,2.8,2.7,2.1,25,255 3,7.1,3,2.2,75,-160;3,-1.1 3,11.1",
    "%": "1.8,2.2,1.8,2.2,0,360;8.6,7.8,1.8,2.2,0,360;8,0 2.4,10",
    "+": "0,5.3 6,5.3;3,2.3 3,8.3",
    "-": "0,5.3 5,5.3",
    ".": "0,9.8 0,10",
    ",": "0.8,9.4 0,11.6",
}
_ARC_STEP = 15  # degrees
OVERSHOOT = 4  # rows of a mask above the capitals, and as many below


def _points(stroke: str) -> list[Point]:
    points = []
    for word in stroke.split():
        x, y, *arc = map(float, word.split(","))
        if not arc:
            points.append((x, y))
            continue
        rx, ry, start, end = arc
        steps = math.ceil(abs(end - start) / _ARC_STEP)
        angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
        points += [(x + rx * math.cos(angle), y - ry * math.sin(angle)) for angle in angles]
    return points


@cache
def _glyph(character: str, size: int, stretch: float) -> Mask:
    if character == " ":
        return Mask(size // 3, 0, ())
    lines = [_points(stroke) for stroke in _GLYPHS[character].split(";")]
    weight = max(1.5, size / 6.2)
    scale = (size - weight) / 10
    extent = max(x for line in lines for x, _ in line)
    # The outermost strokes end on pixel edges, which keeps small letters sharp.
    width = round(extent * scale * stretch + weight)
    across = (width - weight) / (extent or 1)
    placed = [
        [(weight / 2 + x * across, OVERSHOOT + weight / 2 + y * scale) for x, y in line]
        for line in lines
    ]
    # Hard against a dollar sign, a minus reads as a plus.
    width += character in "+-"
    return strokes(width, size + 2 * OVERSHOOT, placed, weight)


def lettering(text: str, size: int, spacing: int = 0, stretch: float = 1.0) -> Mask:
    """`text` in capitals `size` pixels tall."""
    gap = max(1, round(size / 7)) + spacing
    runs, left = [], 0
    for character in text.upper():
        glyph = _glyph(character, size, stretch)
        runs += [(left + x, y, length, level) for x, y, length, level in glyph.runs]
        left += glyph.width + gap
    return Mask(left - gap, size + 2 * OVERSHOOT, tuple(runs))
