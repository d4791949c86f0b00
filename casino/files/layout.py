"""Finds the tables in a sheet, and the headings that hold for their rows."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .entries import Entry, Scope
from .grids import Grid, grid_spans
from .headings import Heading, heading_in, kind_spoken_of
from .key import starts_like_a_key
from .lines import MARK, Field, Line, Sheet, joined, quoted, use
from .lists import List, list_spans
from .loose import is_value, loose_entries

_NO_END = 2**31


def entries_in(sheet: Sheet, notes: list[str], by_name: bool) -> Iterator[Entry]:
    """With `by_name`, the sheet's name is its first heading."""
    words = re.split("[ ._-]+", sheet.name) if by_name else []
    name = " ".join(words)
    named = heading_in(name) or heading_in(" ".join(words[-1:])) or Heading(kind_spoken_of(name))
    for pane in _panes(sheet.lines):
        reader = _Reader(sheet.spaced, Scope(named), notes)
        starts = [at for at, line in enumerate(pane) if _spans(line)]
        for start, stop in pairwise([-1, *starts, len(pane)]):
            yield from reader.read(pane[start] if start >= 0 else None, pane[start + 1 : stop])


def _spans(line: Line) -> list[tuple[int, int]]:
    return [] if starts_like_a_key(line) else grid_spans(line) or list_spans(line)


def _panes(lines: list[Line]) -> Iterator[list[Line]]:
    """Tables that stand side by side are cut apart, to be read one after the other."""
    spans = sorted(span for line in lines for span in _spans(line))
    cuts, reach = [0], 0
    for start, stop in spans:
        if 0 < reach <= start:
            cuts.append(reach)
        reach = max(reach, stop)
    for start, stop in pairwise([*cuts, _NO_END]):
        yield [part for line in lines if (part := line.part(start, stop)).fields]


class _Reader:
    def __init__(self, spaced: bool, scope: Scope, notes: list[str]) -> None:
        self._spaced, self._scope, self._notes = spaced, scope, notes
        self._after_row = False

    def read(self, header: Line | None, body: list[Line]) -> Iterator[Entry]:
        table: Grid | List | None = None
        if header and grid_spans(header):
            table = Grid(header, self._spaced)
            self._interrupt(header, table.corner)
        elif header:
            table = List(header, body)
            self._interrupt(header, [])
        for line in body:
            if entries := self._entries(table, line):
                self._after_row = True
                yield from entries
            else:
                self._interrupt(line, list(line.fields.values()))

    def _entries(self, table: Grid | List | None, line: Line) -> list[Entry]:
        if line.is_comment or (not isinstance(table, List) and starts_like_a_key(line)):
            return []
        table = table or Grid(None, self._spaced, min(line.fields))
        entries, scope = table.entries(line, self._scope)
        if entries:
            self._scope = scope
            return entries
        return loose_entries(line, self._scope)

    def _interrupt(self, line: Line, fields: list[Field]) -> None:
        """Anything but a row: it is a heading, or else it may still end the one before."""
        if self._after_row:
            self._scope = self._scope.interrupted(line)
        self._after_row = False
        if starts_like_a_key(line) or re.match(rf"{MARK}(?!.*(?i:hard|soft|pair))", line.text):
            return
        # A spreadsheet may have "Soft totals" in one cell and "Dealer shows" in the next.
        alone = not self._spaced and not any(is_value(field.text) for field in fields[1:])
        for group in [fields, fields[:1]] if alone else [fields]:
            text = joined(group)
            heading = heading_in(text)
            if not heading and (kind := kind_spoken_of(text)):
                heading = Heading(kind)
                self._notes.append(f"{line}: {quoted(text)} is taken as a heading for {kind} hands")
            if heading:
                self._scope = self._scope.under(heading, line)
                use(group)
                return
