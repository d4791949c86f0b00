"""The ways in which people write upcards, hands and moves. What is not understood gives None."""

import re
from functools import reduce
from operator import or_

from ...model.cards import ACE, TEN
from ..chart import ROWS, Kind, Play, Row

_NAMES = "ace two three four five six seven eight nine ten"
_CARDS = {
    **{str(rank): rank for rank in range(1, 11)},
    **{name: rank for rank, name in enumerate(_NAMES.split(), 1)},
    **dict.fromkeys(["a", "11"], ACE),
    **dict.fromkeys(["t", "j", "q", "k", "jack", "queen", "king", "face"], TEN),
    "deuce": 2,
}
_CARD = "|".join(sorted(_CARDS, key=len, reverse=True))

_MOVE_WORDS = {
    Play.HIT: "h hit",
    Play.STAND: "s st stand stay stick",
    Play.DOUBLE: "d dd db dbl double doubledown",
    Play.SPLIT: "p sp spl split y yes",
    Play.SURRENDER: "r u su sr sur surr surrender",
}
_MOVES = {word: move for move, words in _MOVE_WORDS.items() for word in words.split()}
_LONGEST_LABEL = 40
_FILLERS = {"or", "else", "otherwise", "if", "allowed", "possible", "down", "das"}


def _plain(text: str) -> str:
    """A spreadsheet may have made 12 into 12.0."""
    return re.sub(r"^(\d+)\.0+$", r"\1", text.lower())


def card_in(text: str) -> int | None:
    """An upcard, or a list of cards of one value such as 10/J/Q/K."""
    text = re.sub(r"^(dealer|vs?\.?|up(card)?)[ _]?", "", _plain(text))
    first, *others = (_CARDS.get(word) for word in re.split(" ?[/,] ?", text))
    return first if all(other == first for other in others) else None


def section_in(text: str) -> Kind | None:
    """The kind of row under a heading such as `Soft totals`."""
    match = re.fullmatch(
        r"(?:(?:player|your)(?:'s)? )?(hard|soft|pair|split)(?:s|ting)?"
        r"(?:[ _-](?:totals?|hands?|pairs|splits?|splitting))?:?",
        text.lower(),
    )
    kinds: dict[str, Kind] = {"hard": "hard", "soft": "soft"}
    return kinds.get(match[1], "pair") if match else None


def moves_in(text: str) -> Play | None:
    """A cell. A bare double or surrender comes back with no hit or stand to fall back on."""
    words = re.split(r"[ /,;()_-]+", text.lower().strip("*. )"))
    if words in (["n"], ["no"]):
        return Play.AS_TOTAL
    if words == ["y", "n"]:
        return Play.SPLIT_IF_DAS
    if len(words) == 1 and words[0] not in _MOVES and len(words[0]) == 2:
        words = list(words[0])
    named = [word for word in words if word not in _FILLERS]
    if not 1 <= len(named) <= 2 or not all(word in _MOVES for word in named):
        return None
    moves = [_MOVES[word] for word in named]
    if len(moves) == 2 and (moves[0] <= moves[1] or moves[0] == Play.STAND):
        return None  # the second could never be made
    if moves[0] == Play.SPLIT and (len(moves) == 2 or "das" in words):
        moves[0] = Play.SPLIT_IF_DAS
    elif "das" in words:
        return None
    return reduce(or_, moves)


def rows_in(text: str, section: Kind | None = None) -> list[Row] | None:
    """The rows that a label such as `16`, `A,7`, `8,8`, `17+` or `5-8` stands for."""
    if not 0 < len(text) <= _LONGEST_LABEL:
        return None
    text = _plain(text)
    if row := _row_in(text, section):
        return [row]
    for pattern, sign, strictly in (
        (r"(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|above|over|up))|(?:>=|≥) ?(.+)", 1, 0),
        (r"(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))|(?:<=|≤) ?(.+)", -1, 0),
        (r"> ?(.+)()", 1, 1),
        (r"< ?(.+)()", -1, 1),
    ):
        match = re.fullmatch(pattern, text)
        if match and (edge := _row_in(match[1] or match[2], section)) and edge.kind != "pair":
            same_kind = [row for row in ROWS if row.kind == edge.kind]
            return [row for row in same_kind if sign * (row.value - edge.value) >= strictly] or None
    for dash in re.finditer(" ?(?:-|/| to ) ?", text):
        first = _row_in(text[: dash.start()], section)
        last = first and _row_in(text[dash.end() :], first.kind)
        if first and last and first.kind == last.kind:
            low, high = sorted([ROWS.index(first), ROWS.index(last)])
            if "/" in dash[0] and high - low != 1:
                continue
            # 10-6 is more likely two cards than a range that runs backwards.
            if first.value <= last.value or first.value > 11 or first.kind != "hard":
                return list(ROWS[low : high + 1])
    return None


def _row_in(text: str, section: Kind | None) -> Row | None:
    row = _spelt_row(text, section)
    return row if row in ROWS else None


def _spelt_row(text: str, section: Kind | None) -> Row | None:
    if match := re.fullmatch(r"(hard|soft|h|n|s|a)?[ _]?([0-9]{1,2})", text):
        prefix, number = match[1], int(match[2])
        if prefix in ("hard", "h", "n"):
            return Row("hard", number)
        if prefix == "soft" or (prefix and number > 11):
            return Row("soft", number)
        # No soft total is below 12, so s8 is a pair to split.
        if number <= 11 and (prefix == "s" or (not prefix and section == "pair")):
            return Row("pair", _CARDS.get(str(number), 0))
        if not prefix and number <= 21:
            return Row(section or "hard", number)
    if match := re.fullmatch(rf"(?:pair |soft )?({_CARD}) ?[,/+& -]? ?({_CARD})", text):
        low, high = sorted([_CARDS[match[1]], _CARDS[match[2]]])
        if low == high and text != "pair 11":
            return Row("pair", low)
        if low == ACE and "a" in (match[1][0], match[2][0]):
            return Row("soft", 11 + high)
    match = re.fullmatch(rf"(pairs?(?: of)?|p|split)?[ _]?({_CARD})('?s|es)?", text)
    if match and (match[1] or match[3] or section == "pair"):
        return Row("pair", _CARDS[match[2]])
    return None
