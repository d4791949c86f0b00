"""What every layout of a table comes down to: a hand, an upcard, and what is said of them."""

from collections.abc import Iterator
from typing import NamedTuple

from ..chart import Kind
from .hands import rows_in, sides_of_versus, upcards_in
from .headings import Heading
from .lines import Field, Line, quoted
from .moves import moves_in

EMPTY = ("", "-", ".")


class Scope(NamedTuple):
    """The headings that are in force."""

    heading: Heading = Heading()
    line: Line | None = None  # that of the heading for the kind
    # Later lines which may or may not have ended the kind, and the move with its side.
    ended_by: Line | None = None
    move_ended_by: Line | None = None

    def under(self, heading: Heading, line: Line) -> "Scope":
        scope = self
        if heading.kind:
            kept = Heading() if self.move_ended_by else self.heading
            scope = Scope(kept._replace(kind=heading.kind), line)
        if heading.move or heading.side:
            return scope._replace(
                heading=heading._replace(kind=scope.heading.kind), move_ended_by=None
            )
        return scope

    def interrupted(self, line: Line) -> "Scope":
        return self._replace(
            ended_by=self.ended_by or line, move_ended_by=self.move_ended_by or line
        )


class Said(NamedTuple):
    field: Field
    role: str  # move, index or side; a grid's cell may be any of them
    heading: Heading = Heading()  # what its column's heading adds


class Entry(NamedTuple):
    """A cell of a grid, or a line of a list. Nothing in it is known to make sense yet."""

    line: Line
    header: Line | None
    label: str
    dealer: str
    said: list[Said]
    scope: Scope
    in_grid: bool = False
    kind: Kind | None = None  # if the line itself names it

    @property
    def text(self) -> str:
        return " ".join(each.field.text for each in self.said)

    @property
    def upcards(self) -> tuple[int, ...]:
        if not (upcards := upcards_in(self.dealer)):
            raise self.line.refusal(f"the dealer's card is 2 to 10 or A, not {quoted(self.dealer)}")
        return upcards

    @property
    def is_empty(self) -> bool:
        return self.text in EMPTY


def label_joins(line: Line, at: int, kind: Kind | None) -> Iterator[int]:
    """How many fields after one would make a hand with it, longest first."""
    for count in range(4, 0, -1):
        texts = [line.text_at(place) for place in range(at, at + count + 1)]
        label = " ".join(texts)
        is_label = rows_in(label, kind) or (sides_of_versus(label) and " " not in texts[-1])
        if is_label and all(texts) and moves_in(texts[-1]) is None:
            yield count
