"""The one reader of charts and index tables, and its account of what it did not use."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...model.errors import InputError
from .entries import Entry
from .key import Key
from .layout import entries_in
from .lines import Line, quoted, use
from .moves import index_in
from .sheet import read_sheets

MAX_FILES = 20
OWN_COMMENT = "# decks: "  # how holecard's own files name their rules

_FEW = 8  # lines passed over, to be worth a note each


class PassedOver(NamedTuple):
    source: str
    lines: list[int]
    column: int | None  # from 1; None for a whole line
    text: str  # of the line, or the column's heading or first cell
    is_mark: bool = False

    def __str__(self) -> str:
        what = quoted(self.text, 100)
        if self.column or self.is_mark:
            what = f"the mark {what}" if self.is_mark else f"column {self.column}, {what}"
        return f"{self.source}, {_numbered(self.lines)}: passed over {what}"


def _numbered(lines: list[int]) -> str:
    known = set(lines)
    starts = [line for line in lines if line - 1 not in known]
    ends = [line for line in lines if line + 1 not in known]
    runs = (f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
    return f"line{'s' * (len(lines) > 1)} {', '.join(runs)}"


class Reading:
    """Some files, as entries. Whoever makes sense of an entry may hand its fields back unused."""

    def __init__(self, paths: Sequence[Path]) -> None:
        if not 0 < len(paths) <= MAX_FILES:
            raise InputError(f"a chart or an index table is 1 to {MAX_FILES} files")
        self.name = ", ".join(map(str, paths))
        self.notes: list[str] = []  # on what was filled in or assumed
        self.lines: list[Line] = []
        self.entries: list[Entry] = []
        read: list[Line] = []
        for path in paths:
            for sheet in read_sheets(path):
                self.lines += sheet.lines
                if not sheet.hidden:
                    read += sheet.lines
                if not (sheet.hidden or sheet.remarks):
                    by_name = len(paths) > 1 or sheet.name != path.stem
                    self.entries += entries_in(sheet, self.notes, by_name)
        said = [each.field for entry in self.entries for each in entry.said]
        self.key = Key(read, {text for field in said for text in (field.text, str(field))})

    def has_index(self, entry: Entry) -> bool:
        for field, role, _ in entry.said:
            is_code = field.text.isdigit() and self.key.definitions(field.text)
            index = None if is_code else index_in(field.text)
            if role == "index" or (index and index.number is not None):
                return True
        return False

    def looks_like_indices(self) -> bool:
        """A chart has hundreds of cells, and if they are numbers, they are codes."""
        filled = [entry for entry in self.entries if not entry.is_empty]
        cells = sum(
            not self.has_index(each) or (each.in_grid and each.text.isdigit()) for each in filled
        )
        return cells < 200 and any(map(self.has_index, filled))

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
        lines: list[PassedOver] = []
        parts: dict[tuple[str, int | str, str], PassedOver] = {}
        for line in self.lines:
            if len(line.unused) == len(line.fields):
                lines.append(PassedOver(line.source, [line.number], None, line.text))
                continue
            for field in line.fields.values():
                if not field.used:
                    new = PassedOver(line.source, [], field.column + 1, field.heading or str(field))
                    part = parts.setdefault((line.source, field.column, field.heading), new)
                elif field.mark and field not in self.key.obeyed:
                    new = PassedOver(line.source, [], None, field.mark, is_mark=True)
                    part = parts.setdefault((line.source, field.mark, ""), new)
                else:
                    continue
                if line.number not in part.lines[-1:]:
                    part.lines.append(line.number)
        return [*lines, *parts.values()]

    def all_notes(self) -> list[str]:
        """For a command that has other things to say too, so many lines make one note."""
        passed = [each for each in self.passed_over() if not each.text.startswith(OWN_COMMENT)]
        lines = [each for each in passed if not each.column and not each.is_mark]
        if len(lines) <= _FEW:
            return [*self.notes, *map(str, passed)]
        numbers: dict[str, set[int]] = {}
        for each in lines:
            numbers.setdefault(each.source, set()).update(each.lines)
        return [
            *self.notes,
            *(
                f"{source}, {_numbered(sorted(found))}: passed over; holecard check shows them"
                for source, found in numbers.items()
            ),
            *map(str, passed[len(lines) :]),
        ]
