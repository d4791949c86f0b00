"""What is too likely to matter to be passed over, even with a note."""

import re

from .hands import sides_of_versus, upcards_in
from .lines import Line, joined, quoted
from .loose import is_value
from .moves import is_conditional, moves_named, side_in
from .reading import Reading


def check_marks(reading: Reading) -> None:
    """A mark that was not obeyed must not lead to anything that names a move or a condition."""
    marked = {
        field.mark: (line, field)
        for line in reversed(reading.lines)
        for field in line.fields.values()
        if field.used and field.mark and field not in reading.key.obeyed
    }
    for mark, (line, field) in marked.items():
        footnotes = reading.key.definitions(mark)
        for footnote in footnotes:
            if is_conditional(footnote.meaning) or moves_named(footnote.meaning):
                where = line.seen_from(footnote.line)
                raise footnote.refusal(f"write what it means into {quoted(field)} on {where}")
        for other in [] if footnotes else reading.lines:
            text = joined(other.unused).lower()
            about = mark in text or re.search(r"star|asterisk|dagger|marked|\bdas\b", text)
            if is_conditional(text) and (about or moves_named(text)):
                raise line.refusal(
                    f"{quoted(field)} has a mark, which {other.seen_from(line)} may explain: "
                    f"start that line with {mark}, or take the mark away"
                )


def check_no_play_is_left(line: Line) -> None:
    """A chart shows that it lacks a row. An index table cannot, so this looks at what is left."""
    fields = [field for field in line.unused if not field.heading]
    text = joined(fields).lower()
    if len(fields) == len(line.fields):
        spot = re.search(r"\b\w+ ?(?:vs?\.?|versus|against) ?(\w+)", text)
        named = spot and sides_of_versus(spot[0]) and upcards_in(spot[1])
        counted = spot and re.search("[0-9]", text[: spot.start()] + text[spot.end() :])
        is_play = bool((named and counted) or re.search(r"\binsur(e|ance)\b\D{0,25}[0-9]", text))
    else:
        is_play = sum(is_value(field.text) for field in fields) > 2
    if is_play and not line.is_comment:
        raise line.refusal(no_hand(joined(fields)))


def check_no_side_is_left(line: Line) -> None:
    """Prose may turn round every index that names no side of its own."""
    text = joined(field for field in line.unused if not field.heading).lower()
    side, rest = side_in(text)
    about_indices = re.search(r"\b(ind(ex|ices|exes)|counts?|tc|numbers?)\b", text)
    in_general = not (side_in(rest)[0] or moves_named(text) or re.search("[0-9]", text))
    if side in ("<", "<=", "below", ">") and about_indices and in_general:
        raise line.refusal(
            f"{quoted(text, 80)} may change which side of an index is meant: write each index "
            "with its side, like >=3 or <-1"
        )


def no_hand(text: str) -> str:
    return (
        f"cannot tell which hand {quoted(text)} is: write a play like 16,10,0,stand, and start a "
        "note with #"
    )
