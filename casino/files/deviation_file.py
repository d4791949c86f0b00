"""Reads a file of index plays."""

import re
from pathlib import Path
from typing import NamedTuple

from ...model.cards import ACE, RANK_NAMES
from ...model.errors import InputError
from ..chart import Play, Row
from ..counting.counts import check_true_count
from ..counting.deviations import Deviation
from .sheet import Line, quoted, read_sheet
from .words import card_in, moves_in, rows_in

HI_LO_FILE = Path(__file__).parents[1] / "counting/hi-lo-indices.csv"

_HEADINGS = {
    "hand": "hand|player|player hand|your hand",
    "dealer": "dealer|upcard|up card|dealer card|dealer upcard|vs",
    "index": "index|count|true count|tc",
    "move": "move|play|action",
}
_INSURANCE = ("insurance", "insure")
_SINGLE_MOVES = (Play.HIT, Play.STAND, Play.DOUBLE, Play.SPLIT, Play.SURRENDER)


class IndexPlays(NamedTuple):
    deviations: tuple[Deviation, ...] = ()
    insure_at: int | None = None


def read_deviations(path: Path) -> IndexPlays:
    reader, lines = _Reader(), read_sheet(path, width=len(_HEADINGS))
    header = next((at for at, line in enumerate(lines) if _headings(line)), 0)
    for line in lines[header:]:
        try:
            reader.read(line)
        except InputError as error:
            raise InputError(f"{path}, line {line.number}: {error}") from None
    if not reader.found and reader.insure_at is None:
        raise InputError(f"{path} holds no index plays: it needs rows such as 16,10,0,stand")
    return IndexPlays(tuple(reader.found.values()), reader.insure_at)


class _Reader:
    def __init__(self) -> None:
        self.found: dict[tuple[Row, int, Play], Deviation] = {}
        self.insure_at: int | None = None
        self._columns = list(range(len(_HEADINGS)))

    def read(self, line: Line) -> None:
        if headings := _headings(line):
            if missing := [name for name in _HEADINGS if name not in headings]:
                raise InputError(f"there is no {missing[0]} column")
            self._columns = [headings[name] for name in _HEADINGS]
            return
        hand, dealer, index, move = map(self._join_hand(line).cell, self._columns)
        if hand.lower() in _INSURANCE or move.lower() in _INSURANCE:
            self._read_insurance(dealer, index)
        elif rows_in(hand) or card_in(dealer) or _reads_like_a_play(" ".join(line.cells)):
            self._read_play(hand, dealer, index, move)
        # Any other line is a heading or a note.

    def _join_hand(self, line: Line) -> Line:
        """A hand such as 10,10 takes two cells when its comma is not in quotes."""
        at, _, _, move = self._columns
        if at < move and not moves_in(line.cell(move)) and moves_in(line.cell(move + 1)):
            for mark in ", ":
                if rows_in(hand := mark.join(line.cells[at : at + 2])):
                    return Line(line.number, [*line.cells[:at], hand, *line.cells[at + 2 :]])
        return line

    def _read_insurance(self, dealer: str, index: str) -> None:
        count, below = _index_in(index)
        if below or (dealer and card_in(dealer) != ACE):
            raise InputError("insurance is taken against an ace, from a true count up")
        if self.insure_at not in (None, count):
            raise InputError("insurance already has another index")
        self.insure_at = count

    def _read_play(self, hand: str, dealer: str, index: str, text: str) -> None:
        rows, upcard, move = rows_in(hand), card_in(dealer), moves_in(text)
        if not rows:
            raise InputError(
                f"cannot tell which hand {quoted(hand)} is: write a play like 16,10,0,stand, and "
                "start a note with #"
            )
        if not upcard:
            raise InputError(f"the dealer's card is 2 to 10 or A, not {quoted(dealer)}")
        if move is None or move not in _SINGLE_MOVES:
            raise InputError(
                f"the move is hit, stand, double, split or surrender, not {quoted(text)}"
            )
        count, below = _index_in(index)
        if move == Play.HIT and below is None:
            raise InputError(
                f"say on which side of {count} to hit: <{count}, <={count} or >={count}"
            )
        for row in rows:
            if move == Play.SPLIT and row.kind != "pair":
                raise InputError(f"{row} is a total and cannot be split: write a pair like pair 10")
            deviation = Deviation(row, upcard, move, count, bool(below))
            if self.found.setdefault((row, upcard, move), deviation) != deviation:
                raise InputError(f"{row} against {RANK_NAMES[upcard]} already has another index")
            other = {Play.HIT: Play.STAND, Play.STAND: Play.HIT}.get(move)
            rival = self.found.get((row, upcard, other)) if other else None
            if rival and any(rival.holds(at) and deviation.holds(at) for at in range(-100, 101)):
                raise InputError(f"{row} against {RANK_NAMES[upcard]} would both hit and stand")


def _headings(line: Line) -> dict[str, int]:
    """The columns, if the line is a header."""
    headings = {
        name: at
        for at, cell in enumerate(line.cells)
        for name, pattern in _HEADINGS.items()
        if cell and re.fullmatch(pattern, re.sub("[_-]", " ", cell.lower()))
    }
    return headings if len(headings) > 1 else {}


def _reads_like_a_play(text: str) -> bool:
    """Such a line is refused if it cannot be read, where a note would be passed over."""
    moves = r"\b(hit|stand|double|split|surrender|insure|insurance)\b"
    return bool(re.search("[0-9]", text) and re.search(moves, text.lower()))


def _index_in(text: str) -> tuple[int, bool | None]:
    """The index, and whether the move is made below it: None if the text does not say."""
    match = re.fullmatch(
        r"(>=|≥|>|<=|≤|<)? ?([-+]?[0-9]{1,9})(?:\.0+)? ?"
        r"(\+|-|or (?:more|higher|less|lower))?",
        text.lower(),
    )
    if not match or (match[1] and match[3]):
        raise InputError(
            f"the index is a whole true count such as 3, >=3 or <-1, not {quoted(text)}"
        )
    count, side = int(match[2]), match[1] or match[3]
    check_true_count("the index", count)
    at_most = side in ("<=", "≤", "-", "or less", "or lower")
    return count + (at_most or side == ">"), (at_most or side == "<") if side else None
