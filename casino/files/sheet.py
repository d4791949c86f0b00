"""Rows of cells from a file that a spreadsheet saved or somebody typed."""

import csv
import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from ...model.errors import InputError
from ..counting.counts import plain_minus

MAX_BYTES = 1_000_000
MAX_CELLS = 20_000  # that are not empty; a chart has about 400

_ENCODINGS = ["utf-8", "cp1252", "latin-1"]  # for a file without a byte-order mark
_SEPARATORS = ",;\t| "


class Line(NamedTuple):
    number: int  # from 1, as an editor or a spreadsheet shows it
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_sheet(path: Path, width: int) -> list[Line]:
    """The lines that are neither blank nor comments. A full one has `width` cells or more."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of 1 MB")
    text = UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{path} is not a text file: save a spreadsheet as CSV first")
    text = plain_minus(unicodedata.normalize("NFKC", text))
    text = re.sub("[\u200b\ufeff]", "", text)

    # Titles hold spaces and `A,7` holds a comma, so go by which one makes full lines.
    def full_lines(separator: str) -> int:
        return sum(line.count(separator) >= width - 1 for line in text.splitlines())

    marks = max(_SEPARATORS[:-1], key=full_lines)
    separator = marks if full_lines(marks) > 1 else max(_SEPARATORS, key=full_lines)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        lines = [
            Line(number, [" ".join(cell.split()) for cell in cells])
            for number, cells in enumerate(reader, 1)
        ]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from None
    if sum(bool(cell) for line in lines for cell in line.cells) > MAX_CELLS:
        raise InputError(f"{path} has more than the limit of {MAX_CELLS:,} filled cells")
    # A ruled line, as in Markdown, is blank too.
    return [line for line in lines if re.match("[-:=_]*[^-:=_#]", "".join(line.cells))]


def quoted(cell: str) -> str:
    """For a message: short, and with no control character left to act on the terminal."""
    return repr(cell if len(cell) <= 40 else cell[:37] + "...")
