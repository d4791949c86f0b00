"""Cuts a text file or a workbook into lines of fields."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from bs4.dammit import UnicodeDammit

from ...model.errors import InputError
from ..counting.counts import plain_minus
from .lines import MARK, Field, Line
from .moves import MOVE_WORD, moves_in

MAX_BYTES = 1_000_000
MAX_UNPACKED_BYTES = 5_000_000  # of a workbook
MAX_FIELDS = 20_000  # a chart has about 400, or 2,000 with a line for each cell
MAX_COLUMNS = 500  # that are filled in one line

_ENCODINGS = ["utf-8", "cp1252", "latin-1"]  # for a file without a byte-order mark
_LONGEST = 1000  # of a cell, as far as it is read: only prose is longer
_SEPARATORS = ",;\t| "
# Unicode's normal form would make 16¹ into 161.
_RAISED = {ord(sign): f"[{unicodedata.normalize('NFKC', sign)}]" for sign in "¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈ"}
_LOOK_ALIKES = {"│": "|", "║": "|", "≥": ">=", "≤": "<=", "\u2019": "'", "\u2010": "-"}
_TRANSLATION = _RAISED | str.maketrans(_LOOK_ALIKES) | dict.fromkeys([0x200B, 0xFEFF])
_MARKUP = re.compile(r"(?<![\w*])(\*\*|__|`|\*|_)([^\s*`_][^*`]{0,80}?)(?<!\s)\1(?!\w)")
_RULED = re.compile(r"[-:=_+#~\u2500-\u257f]*")

_Cells = Iterable[tuple[int, dict[int, str], int]]  # a line's number, its cells, and its width


class Sheet(NamedTuple):
    name: str  # of a workbook's sheet, or of the file
    lines: list[Line]
    spaced: bool = False  # its cells are parted by spaces, so an empty one cannot be seen
    hidden: bool = False  # it is only to be named as passed over


def read_sheets(path: Path) -> list[Sheet]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of 1 MB")
    sheets = _workbook(path, data) if zipfile.is_zipfile(io.BytesIO(data)) else [_text(path, data)]
    _check_size(path, sum(len(line.fields) for sheet in sheets for line in sheet.lines))
    return sheets


def _check_size(source: object, fields: int) -> None:
    if fields > MAX_FIELDS:
        raise InputError(f"{source} has more than the limit of {MAX_FIELDS:,} filled cells")


def _lines(source: str, rows: _Cells) -> list[Line]:
    """Those that are not blank. A ruled line, as in Markdown, is blank too."""
    lines, count = [], 0
    for number, cells, width in rows:
        _check_size(source, count := count + len(cells))
        fields = {at: field for at, cell in cells.items() if (field := _field(cell, at)).text}
        line = Line(source, number, fields, width)
        if len(fields) > MAX_COLUMNS:
            raise line.refusal(f"it has more than the limit of {MAX_COLUMNS} filled cells")
        if not all(_RULED.fullmatch(field.text) for field in fields.values()):
            lines.append(line)
    return lines


def _field(cell: str, column: int) -> Field:
    text = re.sub(r"</?(b|i|em|strong|code)>", "", _plain(cell[:_LONGEST])).replace("\\*", "*")
    text = " ".join(_MARKUP.sub(r"\2", text).split())
    marked = re.fullmatch(rf"(.{{0,40}}?[^*†‡§¶^ ]) ?({MARK})", text)
    return Field(marked[1], column, marked[2]) if marked else Field(text, column)


def _plain(text: str) -> str:
    return plain_minus(unicodedata.normalize("NFKC", text.translate(_TRANSLATION)))


def _text(path: Path, data: bytes) -> Sheet:
    # Of no bytes at all, the library would log a complaint.
    text = UnicodeDammit(data or b"\n", user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{path} is not a text file: save a spreadsheet as CSV or .xlsx first")
    rows = io.StringIO(_plain(text), newline=None).readlines()
    # Titles hold spaces and `A,7` holds a comma, so go by which one sets most values apart.
    separator = max(_SEPARATORS, key=lambda sign: _values(rows, sign) / (3 if sign == " " else 1))
    try:
        return Sheet(path.stem, _lines(str(path), _records(rows, separator)), separator == " ")
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None


def _values(rows: list[str], separator: str) -> int:
    """How many cells could be a hand, a card, a move or an index, in lines that are mostly such."""
    value = re.compile(rf"(?=.{{1,30}}$)(.*[0-9]|\W*\w\w?\W*$|\W*{MOVE_WORD})", re.IGNORECASE)
    total = 0
    for row in rows[:MAX_FIELDS]:
        if separator == " " and re.search(r"\||\S *\t", row):
            continue
        cells = [cell.strip() for cell in row.split(separator, 100) if cell.strip()]
        count = sum(bool(value.match(cell)) for cell in cells)
        total += count if count >= max(2, len(cells) / 3) else 0
    return total


def _records(rows: list[str], separator: str) -> _Cells:
    """A cell in quotes may run over a few lines, but a stray quote must not swallow any."""

    def reader(lines: list[str], **options: Any) -> Any:
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)

    at = 0
    while at < len(rows):
        if not rows[at].strip(separator + " \n"):
            at += 1
            continue
        ahead = reader([*rows[at : at + 20], "\n"])
        cells = next(ahead)
        taken = ahead.line_num
        inside = [part for cell in cells for part in cell.split("\n")[1:]]
        closed = taken <= len(rows[at : at + 20])
        if not closed or any(_values([part], separator) for part in inside):
            cells, taken = next(reader([rows[at]], quoting=csv.QUOTE_NONE)), 1
        yield at + 1, {place: cell for place, cell in enumerate(cells) if cell}, len(cells)
        at += taken


def _workbook(path: Path, data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook  # slow to import

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise ValueError("it unpacks to more than the limit of 5 MB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and the like
            typed, worked_out = (
                load_workbook(io.BytesIO(data), data_only=only) for only in (False, True)
            )
    except Exception as error:  # openpyxl lets through whatever a damaged file causes
        raise InputError(
            f"cannot read {path} as an .xlsx workbook ({error}): save it as CSV"
        ) from None
    pages = zip(typed.worksheets, worked_out.worksheets, strict=True)
    return [sheet for page, values in pages for sheet in _page(path, page, values)]


def _page(path: Path, page: Any, values: Any) -> Iterator[Sheet]:
    source = f"{path}, sheet {page.title!r}"
    rows: dict[int, dict[int, str]] = {}
    notes: list[tuple[int, dict[int, str], int]] = []
    # The public iterators visit every empty cell up to the furthest one that has a style.
    for (row, column), cell in sorted(page._cells.items()):
        value = values.cell(row, column).value
        if value is None and values.cell(row, column).data_type != "str":
            value = cell.value  # a formula that was never worked out is not an empty cell
        if value is not None:
            rows.setdefault(row, {})[column - 1] = str(value)
        if cell.comment:
            notes.append((row, {column - 1: cell.comment.text}, column))
    for merged in page.merged_cells.ranges:
        first, left = rows.get(merged.min_row, {}), merged.min_col - 1
        # A title is said once. What has a label to its left, or stands upright, is said for each.
        text = first.get(left, "")
        if text and (merged.min_col == merged.max_col or (left > min(first) and moves_in(text))):
            for row, column in merged.cells:
                rows.setdefault(row, {})[column - 1] = text
    cells = [(row, dict(sorted(rows[row].items())), 0) for row in sorted(rows)]
    yield Sheet(page.title, _lines(source, cells), hidden=page.sheet_state != "visible")
    yield Sheet(page.title, _lines(source, notes), hidden=True)
