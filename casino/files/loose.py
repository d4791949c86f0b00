"""One line of a list: what its fields look like, and the entry that they make."""

import re
from itertools import pairwise

from .entries import Entry, Said, Scope
from .hands import kind_in, rows_in, sides_of_versus, upcards_in
from .lines import Field, Line, use
from .moves import index_in, is_insurance, is_move, moves_in


def is_number(text: str) -> bool:
    index = index_in(text)
    return index is not None and index.number is not None and not index.move


def is_side(text: str) -> bool:
    index = index_in(text)
    return index is not None and index.number is None and not index.move


def has_move(text: str) -> bool:
    index = index_in(text)
    return is_move(text) or (index is not None and bool(index.move) and not rows_in(text))


def is_value(text: str) -> bool:
    return bool(is_number(text) or is_move(text) or upcards_in(text) or sides_of_versus(text))


def loose_entries(line: Line, scope: Scope) -> list[Entry]:
    """A line under no header: the hand, the upcard, and then the index and the move."""
    fields = [
        field for field in line.fields.values() if not (kind_in(field.text) or is_side(field.text))
    ]
    texts = [field.text for field in fields]
    if sentence := _sentence(line):
        use(line.fields.values())
        return [completed(Entry(line, None, sentence[0], "", [Said(sentence[1], "move")], scope))]
    values = any(
        is_value(a) and is_value(b) and re.search("[0-9]", a + b) for a, b in pairwise(texts)
    )
    if not values and not (
        len(texts) > 2 and (rows_in(texts[0]) or rows_in(texts[0], "pair")) and upcards_in(texts[1])
    ):
        return []
    move_at = next(
        (at for at, text in enumerate(texts) if at and has_move(text)), min(3, len(texts))
    )
    # The index stands before the move, unless the hand and the upcard need all that is there.
    whole = texts[: move_at - 1]
    before = len(whole) > 1 or any(is_insurance(text) or sides_of_versus(text) for text in whole)
    before = before and not (is_insurance(texts[0]) and not is_number(texts[move_at - 1]))
    spot = whole if before else texts[:move_at]
    roles = {move_at - 1 if before else move_at + 1: "index", move_at: "move"}
    said = [Said(field, roles[at]) for at, field in enumerate(fields) if at in roles]
    use([*fields[: len(spot)], *(each.field for each in said)])
    if len(spot) == 1 or sides_of_versus(" ".join(spot)):
        spot = [*spot, ""]
    return [completed(Entry(line, None, " ".join(spot[:-1]), spot[-1], said, scope))]


def _sentence(line: Line) -> tuple[str, Field] | None:
    """Such as `- 16 vs 10: stand at 0 or more`, in a file that is cut at spaces."""
    match = re.fullmatch(r"(?:[-*•] |\d+[.)] )?(.+?)(?::| -+| ?-+>| →) (.+?)\.?", line.text)
    if match and len(line.fields) > 2 and (sides_of_versus(match[1]) or is_insurance(match[1])):
        return match[1], Field(match[2], 0)
    return None


def completed(entry: Entry) -> Entry:
    """A kind or a side counts in whichever column it stands, and `16 vs 10` is two things."""
    line, _, label, dealer, said, _, _, kind = entry
    for field in line.unused:
        other = None if field.heading else moves_in(field.text)
        if kind_in(field.text) and not kind:
            kind, field.used = kind_in(field.text), True
        elif is_side(field.text) and field.text not in ("-", "+"):
            said, field.used = [*said, Said(field, "side")], True
        # After its move a line may give a lesser one, for the other side of the index.
        elif other and any(0 < (moves_in(each.field.text) or 0) < other for each in said):
            said, field.used = [*said, Said(field, "move")], True
    if spot := sides_of_versus(label):
        label, against = spot
        if move := re.fullmatch(r"(.+?) ?\((.+)\)", against):  # 10,10 vs 5 (split)
            against, said = move[1], [*said, Said(Field(move[2], line.width), "move")]
        dealer = (
            against if upcards_in(dealer) == upcards_in(against) else f"{against} {dealer}".strip()
        )
    return entry._replace(label=label, dealer=dealer, said=said, kind=kind)
