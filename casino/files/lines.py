"""A file as lines of fields, and the entries that a table makes of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...model.errors import InputError
from ..chart import Kind
from .hands import rows_in, upcards_in
from .headings import Heading
from .moves import moves_in

MARK = r"(?:[*†‡§¶^]{1,4}|\[\w{1,2}\])"  # of a footnote
EMPTY = ("", "-", ".")


@dataclass(eq=False)
class Field:
    """A filled cell of a sheet."""

    text: str
    column: int  # from 0
    mark: str = ""  # a footnote's sign, which is no part of the text
    heading: str = ""  # of its column
    role: str | None = None  # in a list: "hand", "index", "move" and so on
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

    def rejoined(self, at: int, kind: Kind | None = None) -> Iterable["Line"]:
        """With the next fields joined to a hand's, longest first: A,7 may come without quotes."""
        for count in range(4, 0, -1):
            texts = [self.text_at(place) for place in range(at, at + count + 1)]
            if all(texts) and moves_in(texts[-1]) is None and rows_in(" ".join(texts), kind):
                parts = list(self.part(at, at + count + 1).fields.values())
                whole = Field(" ".join(texts), parts[0].column, parts=parts)
                after = {i - count: field for i, field in self.fields.items() if i > at + count}
                fields = self.part(0, at).fields | {at: whole} | after
                yield Line(self.source, self.number, fields, self.width - count)

    def __str__(self) -> str:
        return f"{self.source}, line {self.number}"

    def seen_from(self, other: "Line") -> str:
        return f"line {self.number}" if self.source == other.source else str(self)

    def refusal(self, reason: str) -> InputError:
        return InputError(f"{self}: {reason}")


class Entry(NamedTuple):
    """A cell of a grid, or a line of a list. Nothing in it is known to make sense yet."""

    line: Line
    header: Line | None
    heading: Heading
    label: str
    dealer: str
    said: list[Field]  # moves, indices and sides
    in_grid: bool = False
    kind: Kind | None = None  # if the line itself names it

    @property
    def text(self) -> str:
        return " ".join(field.text for field in self.said)

    @property
    def upcards(self) -> tuple[int, ...]:
        if not (upcards := upcards_in(self.dealer)):
            raise self.line.refusal(f"the dealer's card is 2 to 10 or A, not {quoted(self.dealer)}")
        return upcards


def use(fields: Iterable[Field], used: bool = True) -> None:
    for field in fields:
        field.used = used
        use(field.parts, used)


def joined(fields: Iterable[Field]) -> str:
    return " ".join(map(str, fields))


def quoted(text: str, longest: int = 40) -> str:
    """For a message: short, and with no control character left to act on the terminal."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")
