"""Charts as files: one way of writing them, and every usual way of reading them."""

from pathlib import Path
from typing import NamedTuple

from ...model.cards import ACE, RANK_NAMES
from ...model.errors import InputError
from ..chart import (
    HIT_OR_STAND,
    PAIR_ROWS,
    ROWS,
    UPCARDS,
    Cell,
    Chart,
    Kind,
    Play,
    Row,
    codes_by_row,
)
from ..rules import Rules
from .sheet import Line, quoted, read_sheet
from .words import card_in, moves_in, rows_in, section_in

_OBVIOUS = {
    **{Row("hard", total): Play.HIT for total in range(4, 9)},
    **{Row("hard", total): Play.STAND for total in range(18, 22)},
    Row("soft", 12): Play.HIT,
    Row("soft", 21): Play.STAND,
}
_ANY_SPLIT = Play.SPLIT | Play.SPLIT_IF_DAS
_ENOUGH = 5  # upcards to make a line a header, or moves to make it a row and not a note


class LoadedChart(NamedTuple):
    chart: Chart
    notes: list[str]  # whatever was filled in


def write_chart(chart: Chart, rules: Rules, path: Path) -> None:
    """Labels are words, because a spreadsheet turns 8-8 into a date and 8,8 into a number."""
    lines = [["Hand", *(RANK_NAMES[upcard] for upcard in UPCARDS)]]
    lines += [[str(row), *codes] for row, codes in codes_by_row(chart).items()]
    lines += [[f"# decks: {rules.decks}; {rules}"]]
    try:
        path.write_text("".join(",".join(line) + "\n" for line in lines), encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def read_chart(path: Path, may_split: bool = True) -> LoadedChart:
    reader = _Reader(path)
    for line in read_sheet(path, width=len(UPCARDS)):
        reader.read(line)
    return reader.finish(may_split)


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._section: Kind | None = None
        self._headed = False
        # Until a header says otherwise: a label, then 2 to 10 and the ace.
        self._columns = dict(enumerate(UPCARDS, 1))
        self._label_column = 0
        self._width = 1 + len(UPCARDS)
        self._cells: dict[Cell, Play] = {}
        self._sources: dict[Cell, tuple[int, str]] = {}  # the line's number, and the cell's text
        self._notes: list[str] = []
        self._completed: dict[Row, str] = {}  # rows whose bare D or R falls back on no hit

    def read(self, line: Line) -> None:
        filled = {at: cell for at, cell in enumerate(line.cells) if cell}
        moves = sum(moves_in(cell) is not None for cell in filled.values())
        upcards = {at: card for at, cell in filled.items() if (card := card_in(cell))}
        if sum(bool(rows_in(cell)) for cell in filled.values()) >= len(upcards) + _ENOUGH:
            raise self._refusal(line, "the hands must go down the side and the upcards across")
        if len(upcards) >= _ENOUGH:
            self._read_header(line, upcards)
            return
        line = self._join_label(line)
        # The label may be followed by an empty column, and preceded by its kind.
        *margin, label = [cell for cell in line.cells[: self._label_column + 1] if cell] or [""]
        for cell in margin:
            self._section = section_in(cell) or self._section
        rows = rows_in(label, self._section)
        if rows and (moves or self._headed):
            self._read_row(line, label, rows)
        elif moves >= (_ENOUGH if moves_in(label) is None else len(UPCARDS)):
            raise self._refusal(
                line,
                f"cannot tell which hand {quoted(label)} is: write it like hard 16, soft 18 or "
                "pair 8, which a spreadsheet cannot mistake for a date or a number",
            )
        else:  # a title, a heading or a key
            self._section = section_in(" ".join(filter(None, line.cells))) or self._section

    def _refusal(self, line: Line, reason: str) -> InputError:
        return InputError(f"{self._path}, line {line.number}: {reason}")

    def _read_header(self, line: Line, upcards: dict[int, int]) -> None:
        others = [at for at in range(len(line.cells)) if at not in upcards]
        for upcard in UPCARDS:
            if upcard not in upcards.values():
                raise self._refusal(line, f"there is no column for a dealer's {RANK_NAMES[upcard]}")
        if not any(map(line.cell, others)) and 0 in upcards:  # no cell above the labels
            upcards, others = {at + 1: card for at, card in upcards.items()}, [0]
            line = Line(line.number, ["", *line.cells])
        before = [at for at in others if at < min(upcards)]
        named = [at for at in others if line.cell(at)]
        self._label_column = before[-1] if before else named[0]
        self._columns, self._headed = upcards, True
        self._width = 1 + max([*upcards, *named])
        for at in others:
            self._section = section_in(line.cell(at)) or self._section

    def _join_label(self, line: Line) -> Line:
        """A label such as A,7 takes two cells when its separator is not in quotes."""
        at = self._label_column
        if (
            at + 1 in self._columns
            and line.cell(self._width)
            and moves_in(line.cell(at + 1)) is None
        ):
            for mark in ", ":
                label = mark.join(line.cells[at : at + 2])
                if rows_in(label, self._section):
                    return Line(line.number, [*line.cells[:at], label, *line.cells[at + 2 :]])
        return line

    def _read_row(self, line: Line, label: str, rows: list[Row]) -> None:
        plays = {}
        for at, upcard in self._columns.items():
            text = line.cell(at)
            if (play := moves_in(text)) is None:
                what = f"{quoted(text)} is no move" if text else "the move is missing"
                raise self._refusal(
                    line,
                    f"row {quoted(label)}, column {RANK_NAMES[upcard]}: {what}; "
                    "write H, S, Dh, Ds, P, Ph, Rh, Rs or Rp",
                )
            plays[at] = play
        if moves_in(line.cell(self._width)) is not None:
            hint = "" if self._headed else "; add a header that names the upcards"
            raise self._refusal(line, f"row {quoted(label)} has more moves than columns{hint}")
        splits = any(play & _ANY_SPLIT or not play for play in plays.values())
        if rows == [Row("pair", ACE)] and self._section == "soft" and not splits:
            rows = [Row("soft", 12)]
        for row in rows:
            for at, play in plays.items():
                self._set(line, row, self._columns[at], play, line.cell(at))

    def _set(self, line: Line, row: Row, upcard: int, play: Play, text: str) -> None:
        where = f"row {row}, column {RANK_NAMES[upcard]}"
        if row.kind != "pair" and (play & _ANY_SPLIT or not play):
            raise self._refusal(line, f"{where}: {quoted(text)} is for pairs, and this is a total")
        play = self._with_fallback(row, play)
        if self._cells.setdefault((row, upcard), play) != play:
            number, earlier = self._sources[row, upcard]
            raise self._refusal(
                line, f"{where}: {quoted(text)} here, but {quoted(earlier)} on line {number}"
            )
        self._sources[row, upcard] = line.number, text

    def _with_fallback(self, row: Row, play: Play) -> Play:
        """What a bare D or R leaves unsaid: the move when it is not allowed."""
        if play & HIT_OR_STAND or not play & (Play.DOUBLE | Play.SURRENDER):
            return play
        if play & Play.SPLIT:
            return play
        if play == Play.SURRENDER and row in (Row("pair", 8), Row("pair", ACE)):
            self._completed[row] = "split"
            return play | Play.SPLIT
        kind, total = row.as_total
        if total >= (18 if kind == "soft" else 17):
            self._completed[row] = "stand"
            return play | Play.STAND
        return play | Play.HIT

    def finish(self, may_split: bool) -> LoadedChart:
        if not self._cells:
            raise InputError(
                f"{self._path} holds no chart: it needs rows such as 16,S,S,S,S,S,H,H,H,H,H"
            )
        obvious = _OBVIOUS if may_split else _OBVIOUS | dict.fromkeys(PAIR_ROWS, Play.AS_TOTAL)
        left_out = [row for row in ROWS if (row, ACE) not in self._cells]
        if missing := [row for row in left_out if row not in obvious]:
            raise InputError(f"{self._path} has no row for {_listed(missing)}")
        self._cells |= {(row, upcard): obvious[row] for row in left_out for upcard in UPCARDS}

        if not self._headed:
            self._check_unheaded_order()
            self._notes.append("there is no header, so the columns are read as 2 to 10, then A")
        for play, verb in (Play.HIT, "hit"), (Play.STAND, "stand"), (Play.AS_TOTAL, "as the total"):
            if rows := [row for row in left_out if obvious[row] == play]:
                self._notes.append(f"filled in {_listed(rows)}: {verb}")
        for row, move in self._completed.items():
            self._notes.append(f"{row} has a bare D or R; where that is not allowed: {move}")
        return LoadedChart(self._cells, self._notes)

    def _check_unheaded_order(self) -> None:
        """Hard 15 stands against a 2 and not a 7. The reverse is a chart that starts at the ace."""
        row = Row("hard", 15)
        if self._cells[row, 2] & Play.HIT and self._cells[row, 7] & Play.STAND:
            raise InputError(
                f"{self._path} has no header, and row {row} suggests that the first column is "
                "not the dealer's 2: add a header that names the upcards"
            )


def _listed(rows: list[Row]) -> str:
    return ", ".join(map(str, rows))
