"""Makes index plays of what was read.

A chart shows that it lacks a row, or has a soft total twice as a hard one. An index table shows
neither, so here what may be a play, or may change one, is refused rather than passed over.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...model.cards import ACE, RANK_NAMES
from ...model.errors import InputError
from ..chart import Play, Row
from ..counting.counts import check_index
from ..counting.deviations import Deviation
from .hands import rows_in, upcards_in
from .headings import column_heading, role_in, speaks_of_soft
from .lines import EMPTY, Entry, Field, Line, joined, quoted
from .lists import shape_of
from .moves import Index, first_move, index_in, is_insurance, is_move, moves_named, side_in
from .reading import CHART_CELLS, Reading

HI_LO_FILE = Path(__file__).parents[1] / "counting/hi-lo-indices.csv"

_EXAMPLE = "16,10,0,stand"
_NO_HAND = f"cannot tell which hand {{}} is: write a play like {_EXAMPLE}, and start a note with #"
_NO_MOVE = "the move is hit, stand, double, split or surrender, not {}"
# The hard totals that usually have an index for a move. For the other moves they are 12 to 17.
_USUAL_TOTALS = {Play.HIT: range(8, 18), Play.DOUBLE: range(6, 12), Play.SPLIT: range(0)}
_Fact = TypeVar("_Fact")


class IndexPlays(NamedTuple):
    deviations: tuple[Deviation, ...] = ()
    insure_at: float | None = None
    notes: Sequence[str] = ()  # on whatever was assumed or passed over; each names its file


def read_deviations(path: Path) -> IndexPlays:
    reading = Reading([path])
    plays = index_plays_of(reading)
    return plays if path == HI_LO_FILE else plays._replace(notes=reading.all_notes())


def index_plays_of(reading: Reading) -> IndexPlays:
    builder = _Builder(reading)
    for table in reading.tables():
        is_chart = table[0].in_grid or len(table) > CHART_CELLS
        if (is_chart and not any(map(reading.has_index, table))) or _is_aside(table, reading):
            reading.pass_over(table)
            continue
        for entry in table:
            builder.read(entry)
    for line in reading.lines:
        _check_what_is_left(line, builder.has_bare_index)
    if not builder.found and builder.insure_at is None:
        raise InputError(f"{reading.name} holds no index plays: it needs rows such as {_EXAMPLE}")
    reading.key.check_marks()
    return IndexPlays(tuple(builder.found.values()), builder.insure_at)


def _is_aside(table: list[Entry], reading: Reading) -> bool:
    """Figures beside the plays, such as bets or tags: no line of theirs names a move."""
    others = any(entry.header and not entry.in_grid for entry in reading.entries)
    moves = (
        entry.heading.move or is_insurance(entry.label) or shape_of(field.text) == "move"
        for entry in table
        for field in entry.said
    )
    return others and (table[0].in_grid or not table[0].header) and not any(moves)


class _Builder:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._key = reading, reading.key
        self._soft_words = [
            line
            for line in reading.lines
            if speaks_of_soft(" ".join(f"{field.heading} {field}" for field in line.unused))
        ]
        self._ended: set[int] = set()  # comments under which a hand has not needed their kind
        self.found: dict[tuple[Row, int, Play], Deviation] = {}
        self.insure_at: float | None = None
        self.has_bare_index = False

    def read(self, entry: Entry) -> None:
        label, refusal = entry.label, entry.line.refusal
        if entry.in_grid and not self._reading.has_index(entry):
            entry.said[0].used = entry.text in EMPTY  # what is always done is the chart's to say
            if entry.text in EMPTY or self._key.move(entry.said[0]) is not None:
                return
        if not (label in EMPTY or is_insurance(label) or rows_in(label) or rows_in(label, "pair")):
            raise refusal(_NO_HAND.format(quoted(label)))
        filled = [field for field in entry.said if field.role == "side" or field.text not in EMPTY]
        said = {field: self._index(entry, field) for field in filled}
        columns = {field: column_heading(field.heading) for field in filled}
        number = _agreed(entry, "indices", {said[field].number: field for field in filled})
        if number is None:
            if entry.header and not any(
                role_in(str(each)) == "index" for each in entry.header.fields.values()
            ):
                raise entry.header.refusal("there is no index column")
            raise refusal(f"the index is missing: write a play like {_EXAMPLE}")
        check_index(f"{entry.line}: the index", number)
        sides = {said[field].side: field for field in filled}
        for word, signs in ("above", {">", ">="}), ("below", {"<", "<="}):
            if signs & sides.keys():
                sides.pop(word, None)  # the sign says the same, and more exactly
        side = _agreed(entry, "sides", sides)
        side = side or _agreed(entry, "sides", {columns[field].side: field for field in filled})
        if is_insurance(label) or any(is_insurance(index.move) for index in said.values()):
            self._insure(entry, *self._threshold(number, side))
            return
        moves = {self._move(entry, field, said[field].move): field for field in filled}
        moves |= {columns[field].move: field for field in filled}
        if not (move := _agreed(entry, "moves", moves) or entry.heading.move):
            raise refusal("the move is missing: write it like 'stand 3+', or head it 'Stand from'")
        side = side or (entry.heading.side if move == entry.heading.move else None)
        if move == Play.HIT and side is None:
            raise refusal(
                f"say on which side of {number:g} to hit: <{number:g}, <={number:g} or >={number:g}"
            )
        _check_cut(entry, move)
        for row, upcard in product(self._rows(entry, move), entry.upcards):
            self._add(entry.line, Deviation(row, upcard, move, *self._threshold(number, side)))

    def _index(self, entry: Entry, field: Field) -> Index:
        text, index = field.text, index_in(field.text)
        if field.role == "move":
            # An arrow may lead from the usual move, or to the one to fall back on.
            doubtful = re.search(r"(?i)\b(n|no|not|never)\b|n't|->|→", text)
            if not doubtful and (self._key.definitions(text) or is_move(text)):
                return Index(None, None, text)
            if not doubtful and (is_insurance(entry.label) or (index and index.move)):
                return index or Index(None, None, "")
            raise entry.line.refusal(_NO_MOVE.format(quoted(text)))
        if index is None:
            what = (
                "side is >=, <, above or below"
                if field.role == "side"
                else "index is like 3, >=3 or <-1"
            )
            raise entry.line.refusal(f"the {what}, not {quoted(text)}")
        if side := self._key.side(text):
            return index._replace(side=side)
        if text == "0-":
            self._reading.note("0- is read as 0 or less; write <0 for any negative count")
        return index

    def _move(self, entry: Entry, field: Field, text: str) -> Play | None:
        play = self._key.move(field if text == field.text else Field(text, 0)) if text else None
        if text and (not play or first_move(play) == Play.SPLIT_IF_DAS):
            raise entry.line.refusal(_NO_MOVE.format(quoted(text)))
        if play and play != first_move(play):
            self._reading.note(f"of {quoted(text)}, only the first move is read")
        return play and first_move(play)

    def _threshold(self, number: float, side: str | None) -> tuple[float, bool]:
        """The least count on the upper side, and whether the move is made on the lower."""
        self.has_bare_index |= side is None
        if side in ("above", "below"):
            self._reading.note("'above' is read as at or above the index, and 'below' as under it")
        if side in (">", "<="):
            number = round(number + (1 if number.is_integer() else 0.01), 2)
        return int(number) if number.is_integer() else number, side in ("<", "<=", "below")

    def _insure(self, entry: Entry, threshold: float, below: bool) -> None:
        if below or (entry.dealer not in EMPTY and upcards_in(entry.dealer) != (ACE,)):
            raise entry.line.refusal("insurance is taken against an ace, from a true count up")
        if self.insure_at not in (None, threshold):
            raise entry.line.refusal("insurance already has another index")
        if rows_in(entry.label):
            self._reading.note(f"insurance is taken with any hand, not only {quoted(entry.label)}")
        self.insure_at = threshold

    def _rows(self, entry: Entry, move: Play) -> tuple[Row, ...]:
        label, kind, refusal = entry.label, entry.kind or entry.heading.kind, entry.line.refusal
        label = "10" if (kind, label, move) == ("pair", "20", Play.SPLIT) else label
        hard, rows = rows_in(label), rows_in(label, kind)
        usual = hard and hard[0].value in _USUAL_TOTALS.get(move, range(12, 18))
        comment, in_doubt = entry.heading.comment, entry.heading.in_doubt
        if hard and hard != rows and (in_doubt or comment) and not entry.kind:
            # Of the usual hard plays only a hit is also a soft one, so there the comment decides.
            holds = (kind, move) == ("soft", Play.HIT) and not (in_doubt or comment in self._ended)
            rows = hard if (usual and not holds) or not rows else rows
            self._reading.note(f"{quoted(label)} on line {entry.line.number} is read as {rows[0]}")
        if rows == hard:
            self._ended.add(comment)
        if not rows:
            raise refusal(_NO_HAND.format(quoted(label)))
        if entry.kind == "soft" and rows[0].kind == "hard":
            raise refusal(f"{quoted(label)} is not soft")
        if not kind and not usual and rows_in(label, "soft") not in (None, rows):
            for line in self._soft_words:
                if line.source == entry.line.source and line.number <= entry.line.number:
                    mend = f"write {rows[0]} or soft {label}"
                    raise refusal(f"line {line.number} may make {quoted(label)} soft: {mend}")
        return rows

    def _add(self, line: Line, new: Deviation) -> None:
        row, upcard, move, threshold, _ = new
        if move == Play.SPLIT and row.kind != "pair":
            raise line.refusal(f"{row} is a total and cannot be split: write a pair like pair 10")
        where = f"{row} against {RANK_NAMES[upcard]}"
        if self.found.setdefault((row, upcard, move), new) != new:
            raise line.refusal(f"{where} already has another index")
        other = {Play.HIT: Play.STAND, Play.STAND: Play.HIT}.get(move)
        if other and (rival := self.found.get((row, upcard, other))):
            counts = threshold, rival.threshold, min(threshold, rival.threshold) - 1
            if any(rival.holds(count) and new.holds(count) for count in counts):
                raise line.refusal(f"{where} would both hit and stand")


def _check_cut(entry: Entry, move: Play) -> None:
    """Without quotes, `10,A` or `8,8` is one hand, or a hand and an upcard."""
    cells = [part.text for field in entry.line.fields.values() for part in field.parts or [field]]
    for first, second in [] if entry.in_grid else pairwise(cells):
        row = (rows_in(f"{first} {second}") or [None])[0]
        if not row or not upcards_in(first) or not upcards_in(second):
            continue
        doubles_pair = move == Play.DOUBLE and row.kind == "pair" and row.value not in range(2, 6)
        senseless = row == Row("soft", 21) or (doubles_pair and first.isdigit())
        if senseless and entry.label == f"{first} {second}":
            raise entry.line.refusal(
                f"{first},{second} as one hand makes no sense with this move, and otherwise the "
                f"line has a value too many: keep one index, like {_EXAMPLE}"
            )
        spare = any(shape_of(each.text) == "number" for each in entry.line.unused)
        could_shift = spare and not entry.header and upcards_in(entry.said[0].text)
        if could_shift and not senseless and (entry.label, entry.dealer) == (first, second):
            raise entry.line.refusal(
                f"{first},{second} may be one hand, or a hand and an upcard: write {row}, or add "
                "a header"
            )


def _agreed(entry: Entry, what: str, sources: dict[_Fact | None, Field]) -> _Fact | None:
    facts = {fact: field for fact, field in sources.items() if fact is not None}
    if len(facts) > 1:
        each = (f"{quoted(field.text)} in column {field.column + 1}" for field in facts.values())
        raise entry.line.refusal(f"there are two {what}, {' and '.join(each)}: keep only one")
    return next(iter(facts), None)


def _check_what_is_left(line: Line, has_bare_index: bool) -> None:
    fields = [field for field in line.unused if not field.heading]
    text = joined(fields).lower()
    if len(fields) == len(line.fields):
        spot = r"\b(\w?\w ?(vs?\.?|versus|against) ?(\d+|[at])|insur(e|ance)(?! pays))\b\D{0,25}\d"
        is_play = bool(re.search(spot, text))
    else:
        is_play = sum(bool(shape_of(field.text)) for field in fields) > 2
    if is_play and not line.is_comment:
        raise line.refusal(_NO_HAND.format(quoted(joined(fields))))
    side, rest = side_in(text)
    in_general = not (
        side_in(rest)[0] or moves_named(text) or re.search(r"\d|basic|(plays|see) below", text)
    )
    turns = side in ("<", "<=", "below", ">") and re.search(r"\b(ind(ex|ices)|count|tc)\b", text)
    if has_bare_index and turns and in_general:
        raise line.refusal(
            f"{quoted(text, 80)} may change which side of an index is meant: write each index "
            "with its side, like >=3 or <-1"
        )
