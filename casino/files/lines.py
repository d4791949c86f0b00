"""A file as lines of fields, each of which remembers whether anything has used it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...model.errors import InputError

MARK = r"(?:[*†‡§¶^]{1,4}|\[\w{1,2}\])"  # of a footnote


@dataclass(eq=False)
class Field:
    """A filled cell of a sheet."""

    text: str
    column: int  # from 0
    mark: str = ""  # a footnote's sign, which is no part of the text
    heading: str = ""  # of its column
    used: bool = False
    parts: Sequence["Field"] = ()  # if it was joined from several

    def __str__(self) -> str:
        return self.text + self.mark


@dataclass(frozen=True, eq=False)
class Line:
    source: str  # the file, and in a workbook the sheet
    number: int  # from 1, as an editor or a spreadsheet shows it
    fields: dict[int, Field]  # by position, from left to right
    width: int  # with the empty cells

    def text_at(self, at: int) -> str:
        return self.fields[at].text if at in self.fields else ""

    @cached_property
    def text(self) -> str:
        return joined(self.fields.values())

    @property
    def unused(self) -> list[Field]:
        return [field for field in self.fields.values() if not field.used]

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("#")

    def part(self, start: int, stop: int) -> "Line":
        fields = {at: field for at, field in self.fields.items() if start <= at < stop}
        return Line(self.source, self.number, fields, min(self.width, stop))

    def merged(self, at: int, count: int) -> "Line":
        """With `count` more fields joined to one, as a label such as A,7 needs without quotes."""
        parts = [self.fields[place] for place in range(at, at + count + 1)]
        whole = Field(" ".join(part.text for part in parts), parts[0].column, parts=parts)
        fields = {place: field for place, field in self.fields.items() if place < at}
        after = {place - count: field for place, field in self.fields.items() if place > at + count}
        return Line(self.source, self.number, fields | {at: whole} | after, self.width - count)

    def __str__(self) -> str:
        return f"{self.source}, line {self.number}"

    def seen_from(self, other: "Line") -> str:
        return f"line {self.number}" if self.source == other.source else str(self)

    def refusal(self, reason: str) -> InputError:
        return InputError(f"{self}: {reason}")


class Sheet(NamedTuple):
    name: str  # of a workbook's sheet, or of the file
    lines: list[Line]
    spaced: bool = False  # its cells are parted by spaces, so an empty one cannot be seen
    hidden: bool = False
    remarks: bool = False  # it is the notes that are stuck on a workbook's cells


def use(fields: Iterable[Field], used: bool = True) -> None:
    for field in fields:
        field.used = used
        use(field.parts, used)


def joined(fields: Iterable[Field]) -> str:
    return " ".join(map(str, fields))


def quoted(text: object, longest: int = 40) -> str:
    """For a message: short, and with no control character left to act on the terminal."""
    text = str(text)
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")
