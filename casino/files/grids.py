"""Tables with the hands down the side and the upcards across."""

from collections.abc import Iterator
from itertools import pairwise

from ...model.cards import RANK_NAMES, TEN
from ..chart import UPCARDS
from .entries import Entry, Said, Scope, label_joins
from .hands import is_no_hand, kind_in, rows_in, upcards_in
from .headings import heading_in, is_column_heading
from .lines import Field, Line, joined, quoted, use
from .moves import moves_in

_ENOUGH = 5  # upcards to make any line a header, or moves to make it a row and not a note


def grid_spans(line: Line) -> list[tuple[int, int]]:
    """Where the upcards of each grid start and stop, if the line is a header."""
    runs: list[dict[int, tuple[int, ...]]] = [{}]
    for at, field in line.fields.items():
        if cards := upcards_in(field.text):
            if cards != (TEN,) and cards in runs[-1].values():
                runs.append({})
            runs[-1][at] = cards
    hands = {rows_in(field.text) for field in line.fields.values() if not upcards_in(field.text)}
    if len(hands) > 8 and not line.is_comment:
        raise line.refusal("the hands must go down the side and the upcards across")
    if not runs[0]:
        return []
    corner = joined(field for at, field in line.fields.items() if at < min(runs[0]))
    last = max(line.fields) in runs[-1]
    if not all(_are_upcards(list(run.values()), corner, last) for run in runs):
        return []
    return [(min(run), max(run) + 1) for run in runs]


def _are_upcards(columns: list[tuple[int, ...]], corner: str, last: bool) -> bool:
    """A row of indices is numbers too, so a header with few of them must show that it is one."""
    places = [UPCARDS.index(card) for cards in columns for card in cards]
    if len(columns) < 2 or any(
        places.count(place) > 1 for place in places if UPCARDS[place] != TEN
    ):
        return False
    if len(set(places)) >= len(UPCARDS) - 1:
        return True
    if not all(left < right for left, right in pairwise(places)):
        return False
    if len(places) >= _ENOUGH:
        return bool(corner) and not rows_in(corner)
    return last and not kind_in(corner) and bool(heading_in(corner) or is_column_heading(corner))


class Grid:
    def __init__(self, header: Line | None, spaced: bool, label_at: int = 0) -> None:
        """Without a header the label is at `label_at`, before 2 to 10 and the ace."""
        self.header, self._spaced = header, spaced
        self.corner: list[Field] = []
        self._columns = {label_at + at: RANK_NAMES[card] for at, card in enumerate(UPCARDS, 1)}
        self._headings: dict[int, str] = {}
        self._margin, self._width = range(label_at + 1), label_at + 1 + len(UPCARDS)
        if header:
            self._read_header(header)

    def _read_header(self, header: Line) -> None:
        use(header.fields.values())
        cards = [at for at, field in header.fields.items() if upcards_in(field.text)]
        others = [at for at in header.fields if at not in cards]
        # There may be no cell above the labels, or with spaces between cells, several.
        shift = 1 - cards[0] if self._spaced or not (others or cards[0]) else 0
        first = cards[0] + shift
        self._columns = {at + shift: header.text_at(at) for at in cards}
        self._headings = {at + shift: header.text_at(at) for at in others}
        self._margin = range(first) if first else range(others[0], others[0] + 1)
        self._width = max(header.width, max(header.fields) + 1) + shift
        self.corner = [header.fields[at] for at in others if at < cards[0] or at in self._margin]

    def entries(self, line: Line, scope: Scope) -> tuple[list[Entry], Scope]:
        """None if the line is no row. A heading in its margin holds for the rows below too."""
        line = self._with_whole_label(line, scope)
        margin = [field for at, field in line.fields.items() if at in self._margin]
        headings = {field: found for field in margin if (found := heading_in(field.text))}
        label = next((field for field in reversed(margin) if field not in headings), Field("", 0))
        for heading in headings.values():
            scope = scope.under(heading, line)
        if not self._is_row(line, label.text, scope):
            return [], scope
        self._check_length(line, label.text)
        for at, field in line.fields.items():
            field.heading = self._headings.get(at, "")
        use([label, *headings])
        return list(self._cells(line, label, scope)), scope

    def _with_whole_label(self, line: Line, scope: Scope) -> Line:
        at = self._margin[-1]
        if at + 1 in self._columns:
            for count in label_joins(line, at, scope.heading.kind):
                if line.text_at(max(self._columns) + count) or line.width >= self._width + count:
                    return line.merged(at, count)
        return line

    def _is_row(self, line: Line, label: str, scope: Scope) -> bool:
        cells = [text for at in self._columns if (text := line.text_at(at))]
        kind = scope.heading.kind
        if self.header and (rows_in(label, kind) or rows_in(label) or is_no_hand(label, kind)):
            return bool(cells)
        moves = sum(moves_in(cell) is not None for cell in cells)
        return moves >= _ENOUGH or sum(len(cell) <= 3 for cell in cells) >= len(UPCARDS) - 1

    def _check_length(self, line: Line, label: str) -> None:
        after = max(self._columns) + 1
        if after not in self._headings and moves_in(line.text_at(after)) is not None:
            hint = "" if self.header else "; add a header that names the upcards"
            raise line.refusal(f"row {quoted(label)} has more moves than columns{hint}")
        if self._spaced and not all(map(line.text_at, self._columns)):
            raise line.refusal(
                f"row {quoted(label)} is short, and spaces do not show which cells are empty: "
                "fill them with -, or part the cells with commas"
            )

    def _cells(self, line: Line, label: Field, scope: Scope) -> Iterator[Entry]:
        for at, dealer in self._columns.items():
            field = line.fields.get(at) or Field("", at)
            field.used, field.heading = True, dealer
            yield Entry(line, self.header, label.text, dealer, [Said(field, "cell")], scope, True)
