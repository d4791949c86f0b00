"""Tables with a line for each hand and upcard."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from ..chart import Kind
from .entries import Entry, Said, Scope, label_joins
from .hands import kind_in, rows_in, sides_of_versus, upcards_in
from .headings import Heading, heading_in, is_column_heading, role_in
from .lines import Field, Line, use
from .loose import completed, has_move, is_number, is_side, is_value
from .moves import is_insurance, moves_named, side_in

_NOTHING = ("na", "n/a", "nan", "null", "none", "any", "all")
_FLAGS = dict.fromkeys(["true", "yes", "y", "1", "x"], True) | dict.fromkeys(
    ["false", "no", "n", "0"], False
)
_KIND_CODES: dict[str, Kind] = {"h": "hard", "s": "soft", "p": "pair", "split": "pair"}


def list_spans(line: Line) -> list[tuple[int, int]]:
    """Where each list starts and stops, if the line is a header."""
    if not _is_header(line):
        return []
    first, places = next(iter(line.fields.values())).text.lower(), list(line.fields)
    for before, at in pairwise(places):
        if at > before + 1 or line.text_at(at).lower() == first:
            right = line.part(at, places[-1] + 1)
            if _is_header(line.part(0, at)) and (spans := list_spans(right)):
                return [(places[0], before + 1), *spans]
    return [(places[0], places[-1] + 1)]


def _is_header(line: Line) -> bool:
    texts = [field.text for field in line.fields.values()]
    if any(is_number(text) or sides_of_versus(text) for text in texts):
        return False
    roles = {role_in(text) for text in texts if is_column_heading(text)} - {"other"}
    roles |= {"index" for text in texts if (found := heading_in(text)) and found.side}
    needed = 3 if line.is_comment and texts[0] != "#" else 2
    return len(roles) >= needed and (len(texts) > 2 or bool(roles - {"hand", "dealer"}))


class List:
    """A list with a header. What a column holds counts for more than what it is called."""

    def __init__(self, header: Line, body: list[Line]) -> None:
        self.header = header
        self._body = [line for line in body if len(line.fields) > 1 and not line.is_comment]
        self._width = max(header.fields) + 1
        self._roles = {at: self._role(at) for at in range(self._width)}
        self._settle_roles()
        use(header.fields.values())

    def _values(self, at: int) -> list[str]:
        texts = (line.text_at(at) for line in self._body)
        return [text for text in texts if text and text.lower() not in _NOTHING]

    def _mostly(self, at: int, test: Callable[[str], object]) -> bool:
        values = self._values(at)
        return sum(bool(test(value)) for value in values) > len(values) / 2

    def _role(self, at: int) -> str | None:
        heading = self.header.text_at(at)
        named, values = role_in(heading), {value.lower() for value in self._values(at)}
        if values <= _FLAGS.keys() and re.search("(?i)hard|soft|pair|split", heading):
            return "flag"
        if named == "other" or re.fullmatch(r"(?i)#|no\.?|n|rank|order", heading):
            return "other"
        coded = named == "kind" or re.search("(?i)hard|soft|h/s", heading)
        if (named != "hand" and any(map(kind_in, values))) or (
            coded and values <= _KIND_CODES.keys()
        ):
            return "kind"
        if self._mostly(at, sides_of_versus):
            return "spot"
        if self._mostly(at, is_side):
            return "side"
        if self._mostly(at, has_move) and not self._mostly(at, is_insurance):
            return named if named in ("usual", "deviation") else "move"
        if named == "hand" and all(map(kind_in, values)):
            return "kind"
        if named in ("deviation", "side", "usual") and self._mostly(at, is_number):
            return "index"
        if named == "kind" or (named == "deviation" and not any(map(moves_named, values))):
            return None
        return named

    def _settle_roles(self) -> None:
        def recast(old: str, new: str) -> None:
            self._roles |= dict.fromkeys(self._with(old), new)

        spots = bool(self._with("spot")) and not (self._with("hand") and self._with("dealer"))
        recast("spot", "hand" if spots else "other")
        # Of several moves, one is the deviation and the others are what is done without it.
        for at in self._with("move"):
            if side_in(self.header.text_at(at))[0] in (">=", ">", "above"):
                self._roles[at] = "deviation"
        if self._with("deviation"):
            recast("move", "other")
            recast("deviation", "move")
        unnamed = [at for at in self._with(None) if self._values(at) and not self._counts_lines(at)]
        for role, test in ("hand", rows_in), ("dealer", upcards_in), ("index", is_number):
            if not self._with(role) and not (spots and role == "dealer"):
                fitting = [at for at in unnamed if not self._roles[at] and self._mostly(at, test)]
                self._roles |= dict.fromkeys(fitting if role == "index" else fitting[:1], role)
        if not self._with("move") and not self._with("index"):
            recast("usual", "move")

    def _counts_lines(self, at: int) -> bool:
        values = self._values(at)
        return len(values) > 2 and values == [str(number + 1) for number in range(len(values))]

    def _with(self, role: str | None) -> list[int]:
        return [at for at, its in self._roles.items() if its == role]

    def entries(self, line: Line, scope: Scope) -> tuple[list[Entry], Scope]:
        """None if the line is no row."""
        line = self._with_whole_label(line)
        held: dict[str | None, list[Field]] = defaultdict(list)
        for at, field in line.fields.items():
            held["nothing" if field.text.lower() in _NOTHING else self._roles.get(at)].append(field)
        label, dealer = (" ".join(each.text for each in held[role]) for role in ("hand", "dealer"))
        if len(held["hand"]) == 2 and not rows_in(label):  # the total, and the cards
            label = "{} ({})".format(*(field.text for field in held["hand"]))
        if not rows_in(label) and any(is_insurance(each.text) for each in line.fields.values()):
            label = "insurance"
        spot = rows_in(label) or sides_of_versus(label) or upcards_in(dealer) or is_insurance(label)
        if not spot or len(line.fields) < 2:
            return [], scope
        for at, field in line.fields.items():
            field.heading = self.header.text_at(at)
        use(field for role in held.keys() - {None, "other", "usual"} for field in held[role])

        kind = self._kind(held)
        for field in held["kind"]:
            if heading := Heading(kind) if kind else heading_in(field.text):
                scope = Scope(heading, line, line)  # an empty cell below may or may not be the same
            elif not is_insurance(label):
                label = f"{field.text} {label}"
        said = [
            Said(field, role, _column_heading(field.heading))
            for role in ("index", "move", "side")
            for field in held[role]
        ]
        # Columns such as "Stand at" and "Surrender at" hold a play each.
        apart = len(said) == len({each.heading.move for each in said} - {None}) > 1
        plays = [[each] for each in said] if apart else [said]
        entries = (
            Entry(line, self.header, label, dealer, each, scope, kind=kind) for each in plays
        )
        return list(map(completed, entries)), scope

    def _with_whole_label(self, line: Line) -> Line:
        """A label that took several cells pushes the move on, or the last value past the end."""
        moves, last = self._with("move"), self._width - 1
        for at in self._with("hand")[:1]:
            for count in label_joins(line, at, None):
                if any(move > at for move in moves):
                    pushed = not has_move(line.text_at(max(moves))) and has_move(
                        line.text_at(max(moves) + count)
                    )
                else:
                    pushed = is_value(line.text_at(last + count))
                if pushed:
                    return line.merged(at, count)
        return line

    def _kind(self, held: dict[str | None, list[Field]]) -> Kind | None:
        kinds = [kind_in(each.text) or _KIND_CODES.get(each.text.lower()) for each in held["kind"]]
        for field in held["flag"]:
            word = re.findall("hard|soft|pair|split", field.heading.lower())[0]
            if _FLAGS.get(field.text.lower()):
                kinds.append(kind_in(word) or "pair")
            elif word == "hard":
                kinds.append("soft")
        kinds += [heading.kind for each in held["hand"] if (heading := heading_in(each.heading))]
        order: tuple[Kind, ...] = "pair", "soft", "hard"
        return next((kind for kind in order if kind in kinds), None)


def _column_heading(text: str) -> Heading:
    moves = moves_named(text)
    return Heading(None, moves.pop() if len(moves) == 1 else None, side_in(text)[0])
