"""The one reader of charts and index tables, and its account of what it did not use."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ...model.errors import InputError
from .grids import Grid, grid_spans
from .hands import kind_in
from .headings import Heading, heading_in, kind_spoken_of
from .key import Key, starts_like_a_key
from .lines import EMPTY, MARK, Entry, Line, quoted, use
from .lists import List, list_spans, loose_entries, shape_of
from .moves import index_in
from .sheet import Sheet, read_sheets

MAX_FILES = 20
CHART_CELLS = 200  # fewer than any chart has, and more than a list of plays

_OWN_COMMENT = "# decks: "  # how holecard's own files name their rules
_MAX_NOTES = 12  # on what was passed over, for a command that has other things to say too


class PassedOver(NamedTuple):
    source: str
    lines: list[int]
    what: str  # line, column or mark
    column: int | None  # from 1
    text: str  # of the line or the mark, or the column's heading or first cell

    def __str__(self) -> str:
        first, last = self.lines[0], self.lines[-1]
        lines = f"lines {first}-{last}" if first < last else f"line {first}"
        what = {"line": "", "column": f"column {self.column}, ", "mark": "the mark "}[self.what]
        return f"{self.source}, {lines}: passed over {what}{quoted(self.text, 100)}"


class Reading:
    """Some files, as tables of entries. Whoever makes sense of them may hand fields back unused."""

    def __init__(self, paths: Sequence[Path]) -> None:
        if not 0 < len(paths) <= MAX_FILES:
            raise InputError(f"a chart or an index table is 1 to {MAX_FILES} files")
        self.name = ", ".join(map(str, paths))
        self.notes: list[str] = []  # on what was filled in or assumed
        self.entries: list[Entry] = []
        sheets = [(path, sheet) for path in paths for sheet in read_sheets(path)]
        self.lines = [line for _, sheet in sheets for line in sheet.lines]
        for path, sheet in sheets:
            # The name of a sheet, or of one file of several, is its first heading.
            name = re.sub("[.-]", " ", sheet.name) if paths[1:] or sheet.name != path.stem else ""
            kind = kind_in(re.split("[ _]", name)[-1]) or kind_spoken_of(name)
            heading = heading_in(name) or Heading(kind)
            for pane in [] if sheet.hidden else _panes(sheet.lines):
                self._read(pane, sheet, heading)
        shown = [line for _, sheet in sheets if not sheet.hidden for line in sheet.lines]
        self.key = Key(shown, [field for entry in self.entries for field in entry.said])

    def _read(self, lines: list[Line], sheet: Sheet, heading: Heading) -> None:
        headers = [at for at, line in enumerate(lines) if _spans(line)]
        ends = dict(pairwise([*headers, len(lines)]))
        table: Grid | List | None = None
        last_row = None
        for at, line in enumerate(lines):
            if last_row is not None and line.number > last_row + 1:  # after a blank line
                heading = heading._replace(in_doubt=True)
            if at not in ends and (entries := _entries(line, table, sheet, heading)):
                self.entries += entries
                heading, last_row = entries[0].heading, line.number
                continue
            if last_row is not None:
                heading, last_row = heading._replace(move=None, side=None, in_doubt=True), None
            if at not in ends:
                heading = self._under(heading, line, sheet)
            elif spans := grid_spans(line):
                table = Grid(line, sheet.spaced)
                heading = self._under(heading, line.part(0, spans[0][0]), sheet)
            else:
                table = List(line, lines[at + 1 : ends[at]])
            if at in ends:
                use(line.fields.values())

    def _under(self, heading: Heading, line: Line, sheet: Sheet) -> Heading:
        """What is in force after a line that is no row."""
        is_footnote = re.match(rf"{MARK}(?!.*(?i:hard|soft|pair))", line.text)
        if not line.fields or is_footnote or starts_like_a_key(line):
            return heading
        # A spreadsheet may have "Soft totals" in one cell and "Dealer shows" in the next.
        first, *others = line.fields
        alone = not sheet.spaced and not any(shape_of(line.text_at(at)) for at in others)
        for part in line, line.part(0, first + 1) if alone else line:
            found = heading_in(part.text)
            # Above the first row, other words make it a title.
            if not found and self.entries and (kind := kind_spoken_of(part.text)):
                found = Heading(kind, in_doubt=True)
                self.notes.append(f"{line}: {quoted(part.text)} is taken to head {kind} hands")
            if found:
                use(part.fields.values())
                return heading.then(found._replace(comment=line.number if line.is_comment else 0))
        return heading

    def has_index(self, entry: Entry) -> bool:
        for field in entry.said:
            is_code = field.text.isdigit() and self.key.definitions(field.text)
            index = None if is_code else index_in(field.text)
            if field.role == "index" or (index and index.number is not None):
                return True
        return False

    def looks_like_indices(self) -> bool:
        filled = [entry for entry in self.entries if entry.text not in EMPTY]
        indices = [entry for entry in filled if self.has_index(entry)]
        codes = sum(entry.in_grid and entry.text.isdigit() for entry in indices)
        return bool(indices) and len(filled) - len(indices) + codes < CHART_CELLS

    def tables(self) -> list[list[Entry]]:
        """The entries by their header, or without one, by their file and their layout."""
        tables: dict[object, list[Entry]] = {}
        for entry in self.entries:
            tables.setdefault(entry.header or (entry.line.source, entry.in_grid), []).append(entry)
        return list(tables.values())

    def pass_over(self, table: list[Entry]) -> None:
        for line in {line for entry in table for line in (entry.line, entry.header) if line}:
            use(line.fields.values(), False)

    def note(self, text: str) -> None:
        if (note := f"{self.name}: {text}") not in self.notes:
            self.notes.append(note)

    def passed_over(self) -> list[PassedOver]:
        found: dict[object, PassedOver] = {}
        for line in self.lines:
            if len(line.unused) == len(line.fields):
                found[line] = PassedOver(line.source, [line.number], "line", None, line.text)
                continue
            parts: dict[tuple[str, int | None, str], str] = {
                ("column", field.column + 1, field.heading): field.heading or str(field)
                for field in line.unused
            }
            parts |= {("mark", None, field.mark): field.mark for field in self.key.unobeyed(line)}
            for (what, column, name), text in parts.items():
                new = PassedOver(line.source, [], what, column, text)
                found.setdefault((line.source, column, name), new).lines.append(line.number)
        return list(found.values())

    def all_notes(self) -> list[str]:
        passed = [each for each in self.passed_over() if not each.text.startswith(_OWN_COMMENT)]
        more = [f"{self.name}: passed over more, which holecard check lists"]
        return [*self.notes, *map(str, passed[:_MAX_NOTES]), *more[: len(passed) > _MAX_NOTES]]


def _spans(line: Line) -> list[tuple[int, int]]:
    return [] if starts_like_a_key(line) else grid_spans(line) or list_spans(line)


def _panes(lines: list[Line]) -> Iterator[list[Line]]:
    """Tables that stand side by side are cut apart, to be read one after the other."""
    cuts, reach = [0], 0
    for start, stop in sorted(span for line in lines for span in _spans(line)):
        if 0 < reach <= start:
            cuts.append(reach)
        reach = max(reach, stop)
    for start, stop in pairwise([*cuts, 2**31]):
        yield [part for line in lines if (part := line.part(start, stop)).fields]


def _entries(line: Line, table: Grid | List | None, sheet: Sheet, heading: Heading) -> list[Entry]:
    if line.is_comment or (not isinstance(table, List) and starts_like_a_key(line)):
        return []
    table = table or Grid(None, sheet.spaced, min(line.fields))
    return table.entries(line, heading) or loose_entries(line, heading)
