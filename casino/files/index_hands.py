"""Which hand an index play is for.

A chart shows up a soft total that was taken for a hard one, since the row is then there twice.
An index table does not. So where a bare number could be either, it is refused.
"""

from ..chart import Play, Row
from .entries import Entry
from .guards import no_hand
from .hands import rows_in
from .headings import speaks_of_soft
from .lines import Line, quoted


class Hands:
    def __init__(self, lines: list[Line]) -> None:
        self._soft_words = [
            line
            for line in lines
            if speaks_of_soft(" ".join(f"{field.heading} {field}" for field in line.unused))
        ]
        self._are_bare: dict[Line | None, bool] = {}  # the hands under each heading so far

    def rows(self, entry: Entry, move: Play) -> tuple[Row, ...]:
        label, kind = entry.label, entry.kind or entry.scope.heading.kind
        if (kind, label, move) == ("pair", "20", Play.SPLIT):
            label = "10"
        plain, headed = rows_in(label), rows_in(label, kind)
        if entry.kind and headed and headed[0].kind not in (entry.kind, "pair"):
            raise entry.line.refusal(f"{quoted(label)} is not {entry.kind}")
        if plain and not kind and plain != rows_in(label, "soft"):
            self._check_hard(entry, plain[0], move)
        if plain and plain != headed and not entry.kind and self._is_outside(entry, move, headed):
            return plain
        self._are_bare[entry.scope.line] = self._are_bare.get(entry.scope.line) or plain != headed
        if not headed:
            raise entry.line.refusal(no_hand(label))
        return headed

    def _is_outside(self, entry: Entry, move: Play, headed: tuple[Row, ...] | None) -> bool:
        """Whether a bare number has come after the end of the hands that its heading is for."""
        ended, are_bare = entry.scope.ended_by, self._are_bare.get(entry.scope.line)
        if not ended and are_bare is not False:
            return False
        if not headed or (ended and (move == Play.SURRENDER or not are_bare)):
            return True
        kind, label = entry.scope.heading.kind, entry.label
        raise entry.line.refusal(
            f"cannot tell whether {quoted(label)} is still under the heading for {kind} hands: "
            f"write hard {label} or {kind} {label}"
        )

    def _check_hard(self, entry: Entry, row: Row, move: Play) -> None:
        if row.value < 12 or (move != Play.DOUBLE and row.value < 18):
            return
        for line in self._soft_words:
            if line.source == entry.line.source and line.number <= entry.line.number:
                raise entry.line.refusal(
                    f"line {line.number} may make {quoted(entry.label)} a soft total: write {row} "
                    f"or soft {row.value}"
                )
