"""Makes a chart of what was read."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ...model.cards import ACE, RANK_NAMES
from ...model.errors import InputError
from ..chart import HIT_OR_STAND, PAIR_ROWS, ROWS, UPCARDS, Cell, Chart, Play, Row
from .hands import is_no_hand, rows_in, total_in
from .lines import EMPTY, Entry, Line, quoted, use
from .reading import Reading

_OBVIOUS = {
    **{Row("hard", total): Play.HIT for total in range(4, 9)},
    **{Row("hard", total): Play.STAND for total in range(18, 22)},
    Row("soft", 12): Play.HIT,
    **{Row("soft", total): Play.STAND for total in (20, 21)},
    **{Row("pair", rank): Play.AS_TOTAL for rank in (5, 10)},
}
_ANY_SPLIT = Play.SPLIT | Play.SPLIT_IF_DAS
_OPTIONS = Play.DOUBLE | Play.SURRENDER  # the moves that may have a table of their own
_YES, _NO = ("y", "yes", "x", "✓", "✔"), ("n", "no", *EMPTY)
_EXAMPLE = "16,S,S,S,S,S,H,H,H,H,H"


class LoadedChart(NamedTuple):
    chart: Chart
    notes: list[str]  # on whatever was filled in or passed over; each names its file


def read_chart(paths: Path | Sequence[Path], may_split: bool = True) -> LoadedChart:
    """Several files make one chart. Unless `may_split`, it needs no rows for pairs."""
    reading = Reading([paths] if isinstance(paths, Path) else paths)
    return LoadedChart(chart_of(reading, may_split), reading.all_notes())


def chart_of(reading: Reading, may_split: bool = True) -> Chart:
    entries = _cells_in(reading)
    named = {upcard for entry in entries for upcard in entry.upcards}
    if entries[0].in_grid and (missing := [each for each in UPCARDS if each not in named]):
        where = entries[0].header or entries[0].line
        raise where.refusal(f"there is no column for a dealer's {RANK_NAMES[missing[0]]}")
    rows: dict[Line, list[Entry]] = {}
    for entry in entries:
        rows.setdefault(entry.line, []).append(entry)
    if all(row[0].in_grid and not row[0].header and not row[-1].text for row in rows.values()):
        raise entries[0].line.refusal(
            "the rows are too short for a hand and ten moves: start each with its hand, like "
            f"{_EXAMPLE}, and if the moves are numbers, add a key such as 1 = hit"
        )
    whole = [row for row in rows.values() if not _is_partial(row)]
    builder = _Builder(reading, _remarks([row[0] for row in whole]))
    for row in sorted(rows.values(), key=_is_partial):
        builder.read(row)
    chart = builder.finish(may_split)
    reading.key.check_marks()
    return chart


def _cells_in(reading: Reading) -> list[Entry]:
    """A file may hold index plays too, and beside a grid a line under no header is no cell."""
    in_grid = [entry for entry in reading.entries if entry.in_grid]
    cells: list[Entry] = []
    others: list[Entry] = []
    for table in reading.tables():
        indices = all(reading.has_index(entry) for entry in table if entry.text not in EMPTY)
        loose = not table[0].header and not table[0].in_grid
        (others if indices or (in_grid and loose) else cells).extend(table)
    if not cells and not in_grid:
        what = "index plays, for --deviations, but no chart" if others else "no chart"
        raise InputError(f"{reading.name} holds {what}: it needs rows such as {_EXAMPLE}")
    reading.pass_over(others if cells else [])
    return cells or in_grid  # numbers without a key are refused as moves


def _remarks(entries: list[Entry]) -> set[tuple[str, int]]:
    """Comments such as `# splits` that head nothing: the chart has their hard totals only once."""
    hard: set[Row] = set()
    under: dict[tuple[str, int], set[Row]] = {}
    for entry in entries:
        bare = set(rows_in(entry.label) or ())
        headed = set(rows_in(entry.label, entry.kind or entry.heading.kind) or ())
        hard |= bare & headed
        if entry.heading.comment and bare - headed:
            under.setdefault((entry.line.source, entry.heading.comment), set()).update(bare)
    remarks = set()
    for comment, totals in under.items():
        if not totals & hard:
            remarks.add(comment)
            hard |= totals
    return remarks


def _is_partial(row: list[Entry]) -> bool:
    """A row with gaps, or under `Surrender`, is laid over a whole row for the same hand."""
    return any(entry.text in EMPTY for entry in row) or bool(_option(row[0]))


def _option(entry: Entry) -> Play:
    """The move that a table such as `Late surrender` says yes or no to."""
    return (entry.heading.move or Play.AS_TOTAL) & _OPTIONS


class _Builder:
    def __init__(self, reading: Reading, remarks: set[tuple[str, int]]) -> None:
        self._reading, self._remarks = reading, remarks
        self._cells: dict[Cell, Play] = {}
        self._sources: dict[Cell, Entry] = {}
        self._completed: dict[Row, str] = {}  # rows whose bare D or R falls back on no hit

    def read(self, entries: list[Entry]) -> None:
        overlay = _is_partial(entries)
        rows = self._rows(entries)
        if not rows:
            use(entries[0].line.fields.values(), False)
        for row, entry in product(rows, entries):
            for cell in ((row, upcard) for upcard in entry.upcards):
                earlier = self._sources.get(cell)
                if overlay and earlier and earlier.line is not entry.line:
                    self._lay_over(entry, cell)
                else:
                    self._set(entry, cell, self._play(entry, row))

    def _rows(self, entries: list[Entry]) -> tuple[Row, ...]:
        first = entries[0]
        kind = first.kind or first.heading.kind
        if first.heading.in_doubt and _option(first) == Play.SURRENDER:
            kind = first.kind
        if (first.line.source, comment := first.heading.comment) in self._remarks:
            kind = first.kind
            self._reading.note(f"the numbers under the comment on line {comment} are hard totals")
        rows = rows_in(first.label, kind)
        if rows is None and not is_no_hand(first.label, kind):
            raise first.line.refusal(
                f"cannot tell which hand {quoted(first.label)} is: start each row with its hand, "
                "like hard 16, soft 18 or pair 8, which a spreadsheet cannot mistake for a date"
            )
        if rows == (Row("pair", ACE),) and kind == "soft":
            plays = [self._play(entry, rows[0]) for entry in entries]
            if all(play and not play & _ANY_SPLIT for play in plays):
                return (Row("soft", 12),)
        return rows or ()

    def _play(self, entry: Entry, row: Row) -> Play:
        plays = {self._reading.key.move(field) for field in entry.said}
        if len(plays) == 1 and (play := plays.pop()) is not None:
            return play
        # "As hard 10" may be written once for the whole row.
        texts = [entry.text] if entry.text else [each.text for each in entry.line.fields.values()]
        if row.kind == "pair" and (entry.text == "-" or row.as_total in map(total_in, texts)):
            return Play.AS_TOTAL
        what = f"{quoted(entry.text)} is no move" if entry.text else "the move is missing"
        key = f", or add a key such as {entry.text} = hit" if entry.text.isalnum() else ""
        raise entry.line.refusal(
            f"row {quoted(entry.label)}, column {entry.dealer}: {what}; "
            f"write H, S, Dh, Ds, P, Ph, Rh, Rs or Rp{key * (len(entry.text) <= 3)}"
        )

    def _set(self, entry: Entry, cell: Cell, play: Play) -> None:
        row, _ = cell
        if row.kind != "pair" and (play & _ANY_SPLIT or not play):
            raise _refusal(entry, cell, "is for pairs, and this is a total")
        play = self._with_fallback(row, play)
        if self._cells.setdefault(cell, play) != play:
            raise self._disagreement(entry, cell)
        self._sources[cell] = entry

    def _lay_over(self, entry: Entry, cell: Cell) -> None:
        (row, upcard), option, text = cell, _option(entry), entry.text.lower()
        if text in _NO:
            return
        play = option if option and text in _YES else self._play(entry, row)
        under = self._cells[cell] or self._cells.get((row.as_total, upcard), Play.AS_TOTAL)
        if play & under == play:
            return
        hidden = play & Play.DOUBLE and under & _ANY_SPLIT
        if play & ~_OPTIONS & ~under or not under & (HIT_OR_STAND | Play.SPLIT) or hidden:
            raise self._disagreement(entry, cell)
        self._cells[cell] = play | under

    def _disagreement(self, entry: Entry, cell: Cell) -> InputError:
        earlier = self._sources[cell]
        reason = f"here, but {quoted(earlier.text)} on {earlier.line.seen_from(entry.line)}"
        if entry.label.isdigit() and entry.line is not earlier.line:
            reason += "; if this is a soft total or a pair, head it 'Soft totals' or 'Pairs'"
        return _refusal(entry, cell, reason)

    def _with_fallback(self, row: Row, play: Play) -> Play:
        """What a bare D or R leaves unsaid: the move when it is not allowed."""
        if play & (HIT_OR_STAND | Play.SPLIT) or not play & _OPTIONS:
            return play
        if play == Play.SURRENDER and row in (Row("pair", 8), Row("pair", ACE)):
            self._completed[row] = "split"
            return play | Play.SPLIT
        kind, total = row.as_total
        if total >= (18 if kind == "soft" else 17):
            self._completed[row] = "stand"
            return play | Play.STAND
        return play | Play.HIT

    def finish(self, may_split: bool) -> Chart:
        reading = self._reading
        obvious = _OBVIOUS if may_split else _OBVIOUS | dict.fromkeys(PAIR_ROWS, Play.AS_TOTAL)
        given = {row: entry for (row, _), entry in self._sources.items()}
        for row, entry in given.items():
            for upcard in (upcard for upcard in UPCARDS if (row, upcard) not in self._cells):
                raise entry.line.refusal(f"{row} has no move for a dealer's {RANK_NAMES[upcard]}")
        left_out = [row for row in ROWS if row not in given]
        if missing := [row for row in left_out if row not in obvious]:
            raise InputError(f"{reading.name} has no row for {_listed(missing)}")
        self._cells |= {(row, upcard): obvious[row] for row in left_out for upcard in UPCARDS}

        if any(entry.in_grid and not entry.header for entry in given.values()):
            self._check_unheaded_order()
            reading.note("there is no header, so the columns are read as 2 to 10, then A")
        for play, verb in (Play.HIT, "hit"), (Play.STAND, "stand"), (Play.AS_TOTAL, "as the total"):
            if rows := [row for row in left_out if obvious[row] == play]:
                reading.note(f"filled in {_listed(rows)}: {verb}")
        for row, move in self._completed.items():
            reading.note(f"{row} has a bare D or R; where that is not allowed: {move}")
        return self._cells

    def _check_unheaded_order(self) -> None:
        """Hard 15 stands against a 2 and not a 7. The reverse is a chart that starts at the ace."""
        row = Row("hard", 15)
        if self._cells[row, 2] & Play.HIT and self._cells[row, 7] & Play.STAND:
            raise InputError(
                f"{self._reading.name} has no header, and row {row} suggests that the first "
                "column is not the dealer's 2: add a header that names the upcards"
            )


def _refusal(entry: Entry, cell: Cell, reason: str) -> InputError:
    where = f"row {cell[0]}, column {RANK_NAMES[cell[1]]}"
    return entry.line.refusal(f"{where}: {quoted(entry.text)} {reason}")


def _listed(rows: list[Row]) -> str:
    return ", ".join(map(str, rows))
