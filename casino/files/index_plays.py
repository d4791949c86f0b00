"""Makes index plays of what was read."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...model.cards import ACE, RANK_NAMES
from ...model.errors import InputError
from ..chart import Play, Row
from ..counting.counts import check_index
from ..counting.deviations import Deviation
from .entries import EMPTY, Entry, Said
from .guards import check_marks, check_no_play_is_left, check_no_side_is_left, no_hand
from .hands import rows_in, upcards_in
from .headings import role_in
from .index_hands import Hands
from .lines import Field, quoted, use
from .moves import Index, first_move, index_in, is_insurance, is_move, move_name, side_in
from .reading import Reading

HI_LO_FILE = Path(__file__).parents[1] / "counting/hi-lo-indices.csv"

_EXAMPLE = "16,10,0,stand"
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
        # A file may hold a chart too, which as a list is far longer than any index table.
        if (table[0].in_grid or len(table) > 200) and not any(map(reading.has_index, table)):
            reading.pass_over(table)
            continue
        for entry in table:
            builder.read(entry)
    for line in reading.lines:
        check_no_play_is_left(line)
        if builder.has_bare_index:
            check_no_side_is_left(line)
    if not builder.found and builder.insure_at is None:
        raise InputError(f"{reading.name} holds no index plays: it needs rows such as {_EXAMPLE}")
    check_marks(reading)
    return IndexPlays(tuple(builder.found.values()), builder.insure_at)


class _Builder:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._key, self._hands = reading, reading.key, Hands(reading.lines)
        self.found: dict[tuple[Row, int, Play], Deviation] = {}
        self.insure_at: float | None = None
        self.has_bare_index = False

    def read(self, entry: Entry) -> None:
        if entry.in_grid and not self._reading.has_index(entry):
            field = entry.said[0].field
            field.used = entry.is_empty  # what is done at any count is the chart's to say
            if entry.is_empty or self._key.move(field) is not None:
                return
        label = entry.label
        if not (label in EMPTY or is_insurance(label) or rows_in(label) or rows_in(label, "pair")):
            raise entry.line.refusal(no_hand(label))
        filled = [
            each for each in entry.said if each.role == "side" or each.field.text not in EMPTY
        ]
        said = [(each.field, each.heading, self._index(entry, each)) for each in filled]
        number = _agreed(entry, "indices", {index.number: field for field, _, index in said})
        if number is None:
            raise _without_index(entry)
        side = _agreed(entry, "sides", {index.side: field for field, _, index in said})
        side = side or _agreed(entry, "sides", {head.side: field for field, head, _ in said})
        if is_insurance(label) or any(is_insurance(index.move) for _, _, index in said):
            self._insure(entry, *self._threshold(entry, number, side))
            return
        moves = {self._move(entry, field, index.move): field for field, _, index in said}
        move = _agreed(entry, "moves", moves | {head.move: field for field, head, _ in said})
        move, side = _with_heading(entry, move, side)
        if move == Play.HIT and side is None:
            raise entry.line.refusal(
                f"say on which side of {number:g} to hit: <{number:g}, <={number:g} or >={number:g}"
            )
        self._add(entry, move, *self._threshold(entry, number, side))

    def _index(self, entry: Entry, said: Said) -> Index:
        text = said.field.text
        index = index_in(text)
        if said.role == "move":
            # An arrow may lead from the usual move, or to the one to fall back on.
            if re.search(r"(?i)\b(n|no|not|never)\b|n't|->|→", text):
                raise _no_move(entry, text)
            if self._key.definitions(text) or is_move(text):
                return Index(None, None, text)
            if is_insurance(entry.label):
                return index or Index(None, None, "")
            if index is None or not index.move:
                raise _no_move(entry, text)
        if index is None:
            what = (
                "side is >=, <, above or below"
                if said.role == "side"
                else "index is a count such as 3, >=3 or <-1"
            )
            raise entry.line.refusal(f"the {what}, not {quoted(text)}")
        return index._replace(side=self._keyed_side(text) or index.side)

    def _keyed_side(self, text: str) -> str | None:
        """What the file's key says of `0-`, or of a minus or a plus after any index."""
        signed = text[-1] in "+-"
        for definition in (
            self._key.definitions(text) + self._key.definitions(text[-1]) if signed else []
        ):
            meaning = definition.meaning.lower()
            side = side_in(meaning)[0]
            if text in ("0-", "0+") and not re.search(r"\b(or|and|non)\b", meaning):
                # A running count just above 0 gives the same true count as one of 0.
                positive = "positive" in meaning and "running" not in meaning
                side = side or ("<" if "negative" in meaning else ">" if positive else None)
            if side is None:
                raise definition.refusal("write the index like <0, <=0, >=0 or >0")
            use(definition.fields)
            return side
        if text == "0-":
            self._reading.note("0- is read as 0 or less; write <0 for any negative count")
        return None

    def _move(self, entry: Entry, field: Field, text: str) -> Play | None:
        if not text:
            return None
        play = self._key.move(field if text == field.text else Field(text, field.column))
        if not play or (move := first_move(play)) == Play.SPLIT_IF_DAS:
            raise _no_move(entry, text)
        if play != move:
            self._reading.note(f"{quoted(text)} is read as {move_name(move)}")
        return move

    def _threshold(self, entry: Entry, number: float, side: str | None) -> tuple[float, bool]:
        """The least count on the upper side, and whether the move is made on the lower."""
        check_index(f"{entry.line}: the index", number)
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

    def _add(self, entry: Entry, move: Play, threshold: float, below: bool) -> None:
        refusal, rows = entry.line.refusal, self._hands.rows(entry, move)
        for row, upcard in ((row, upcard) for row in rows for upcard in entry.upcards):
            if move == Play.SPLIT and row.kind != "pair":
                raise refusal(f"{row} is a total and cannot be split: write a pair like pair 10")
            new, where = (
                Deviation(row, upcard, move, threshold, below),
                f"{row} against {RANK_NAMES[upcard]}",
            )
            if self.found.setdefault((row, upcard, move), new) != new:
                raise refusal(f"{where} already has another index")
            other = {Play.HIT: Play.STAND, Play.STAND: Play.HIT}.get(move)
            if other and (rival := self.found.get((row, upcard, other))):
                counts = threshold, rival.threshold, min(threshold, rival.threshold) - 1
                if any(rival.holds(count) and new.holds(count) for count in counts):
                    raise refusal(f"{where} would both hit and stand")


def _with_heading(entry: Entry, move: Play | None, side: str | None) -> tuple[Play, str | None]:
    """A heading such as `Stand from` gives what the line leaves out."""
    heading, ended_by = entry.scope.heading, entry.scope.move_ended_by
    gives_side = not side and heading.side and heading.move in (None, move or heading.move)
    if ended_by and (gives_side or (heading.move and not move)):
        raise entry.line.refusal(
            f"cannot tell whether the heading above still holds after line {ended_by.number}: "
            "repeat it"
        )
    if not (move := move or heading.move):
        raise entry.line.refusal(
            "the move is missing: give it a column, write it like 'stand 3+', or head the table "
            "like 'Stand from'"
        )
    return move, heading.side if gives_side else side


def _agreed(entry: Entry, what: str, sources: dict[_Fact | None, Field]) -> _Fact | None:
    facts = [(fact, field) for fact, field in sources.items() if fact is not None]
    if len(facts) > 1:
        first, second = (f"{quoted(field)} in column {field.column + 1}" for _, field in facts[:2])
        raise entry.line.refusal(f"there are two {what}, {first} and {second}: keep only one")
    return facts[0][0] if facts else None


def _no_move(entry: Entry, text: str) -> InputError:
    return entry.line.refusal(
        f"the move is hit, stand, double, split or surrender, not {quoted(text)}"
    )


def _without_index(entry: Entry) -> InputError:
    headings = entry.header.fields.values() if entry.header else ()
    if entry.header and all(role_in(field.text) != "index" for field in headings):
        return entry.header.refusal("there is no index column")
    return entry.line.refusal(f"the index is missing: write a play like {_EXAMPLE}")
