"""A file's own key and footnotes. They come before the usual meaning of a code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.errors import InputError
from ..chart import Play
from .hands import rows_in
from .lines import MARK, Field, Line, joined, quoted, use
from .moves import MOVE_WORD, first_move, is_conditional, moves_in, moves_named, says_das, side_in

_WORD = re.compile(r"(?<![\w'])[\w/+-]*\w[+-]?[*†‡]*|(?<!\S)[-+](?= ?=| means)")
_MEANS = re.compile(
    r"""['"`)\]]? ?(=>?|:|-+>|→| -+ |\b(means?|stands for|indicates|denotes|is for)\b) ?"""
)
_THEN_A_MOVE = re.compile(rf"(?i)[ ,(\]-]+(is |for )?(a )?(?={MOVE_WORD})")
_TRIMMED = " ,;|·•.:-#/["
_LONGEST = 1000  # of a line, as far as a key is looked for
_MEND = "say it like 'double, else stand' or 'split if DAS, else hit'"


class Definition(NamedTuple):
    line: Line
    fields: list[Field]
    code: str  # or a footnote's mark
    meaning: str

    @property
    def play(self) -> Play | None:
        """`D -> H` tells of a fallback, and does not make D a hit."""
        return None if moves_in(self.code) and len(self.meaning) < 3 else moves_in(self.meaning)

    def refusal(self, mend: str) -> InputError:
        said = f"{quoted(self.code)}, {quoted(self.meaning, 80)}"
        return self.line.refusal(f"cannot follow what is said of {said}: {mend}")


def starts_like_a_key(line: Line) -> bool:
    """Such as `4 = split` or `H,hit,S,stand`, which could pass for the start of a row."""
    start = re.match(rf"(?i)((key|legend)\W*)?(\w[\w/*]{{0,2}})[ =:-]+{MOVE_WORD}", line.text)
    if not start or not rows_in(start[3]):
        return bool(start)
    first, second, *_ = [*line.fields, min(line.fields) + 1]
    moves = sum(moves_in(field.text) is not None for field in line.fields.values())
    return len(start[3]) == 1 and second == first + 1 and (moves < 5 or "=" in line.text)


class Key:
    def __init__(self, lines: list[Line], cells: list[Field]) -> None:
        """Reads what is unused in the lines, for the codes in the tables' cells."""
        codes = {code.lower() for cell in cells for code in (cell.text, str(cell))}
        self._lines, self._codes = lines, {code for code in codes if code and " " not in code}
        self._obeyed: set[Field] = set()  # those whose marks have been
        self._definitions: dict[str, list[Definition]] = {}
        for line, below in zip(lines, [*lines[1:], *lines[-1:]], strict=True):
            for definition in list(self._definitions_in(line, below)):
                self._definitions.setdefault(definition.code.lower(), []).append(definition)
                if self._is_code(definition.code) and definition.play is not None:
                    use(definition.fields)

    def _is_code(self, word: str) -> bool:
        usual = len(word) <= 4 and moves_in(word) is not None
        return (usual or word.lower() in self._codes) and not re.match(MOVE_WORD, word.lower())

    def _definitions_in(self, line: Line, below: Line) -> Iterator[Definition]:
        fields = line.unused
        text = joined(fields)[:_LONGEST]
        if footnote := re.match(rf"[#\s]*(?:(?i:notes?):? )?\(?({MARK})\)?[ =:-]*(.+)", text):
            yield Definition(line, fields, footnote[1], footnote[2])
        if len(fields) > 1 and all(self._is_code(str(field)) for field in fields):
            meanings = [below.text_at(field.column) for field in fields]
            if all(map(moves_named, meanings)):  # the codes in one line, and their meanings below
                text = " ".join(map("{} = {}".format, fields, meanings))
                fields = fields + below.unused
        text = re.sub(r"[(\[](\w)[)\]](?=[a-z]{2})", r"\1 = \1", text)  # (S)plit
        text = re.sub(r"(?i)\bminus( sign)?(?= means| =)", "-", text)
        words = list(_WORD.finditer(text))
        codes = [word for word in words if self._is_code(word[0])]
        pairs = _meanings_first(text, codes) or _codes_first(text, words, codes)
        if not pairs and len(codes) == 1 and len(words) <= 10 and not is_conditional(text):
            # Other prose about one code is a definition if it is at odds with the usual one.
            code, named = codes[0][0], moves_named(text)
            usual = moves_in(code) or Play.AS_TOTAL
            if code[0].isupper() and named and not any(move & usual for move in named):
                pairs = [(code, text)]
        yield from (Definition(line, fields, *pair) for pair in pairs)

    def definitions(self, code: str) -> list[Definition]:
        return self._definitions.get(code.lower(), [])

    def move(self, field: Field) -> Play | None:
        """What a cell means here, with its footnote."""
        if field.mark and self.definitions(str(field)):
            self._obeyed.add(field)
            return self._meaning(str(field))
        play = self._meaning(field.text)
        for footnote in self.definitions(field.mark) if play is not None else []:
            if is_conditional(footnote.meaning):
                keyed = (each.meaning for each in self.definitions(field.text) if each.play)
                if (play := moves_in(footnote.meaning, next(keyed, field.text))) is None:
                    raise footnote.refusal("write the move itself in the cell, such as Ph or Ds")
                use(footnote.fields)
                self._obeyed.add(field)
        return play

    def side(self, index: str) -> str | None:
        """What is said here of `0-`, or of a minus or a plus after any index."""
        if index[-1] not in "+-":
            return None
        for each in self.definitions(index) + self.definitions(index[-1]):
            meaning = each.meaning.lower()
            side = side_in(meaning)[0]
            if index in ("0-", "0+") and not re.search(r"\b(or|and|non)\b", meaning):
                # A running count just above 0 gives the same true count as one of 0.
                positive = "positive" in meaning and "running" not in meaning
                side = side or ("<" if "negative" in meaning else ">" if positive else None)
            if side is None:
                raise each.refusal("write the index like <0, <=0, >=0 or >0")
            use(each.fields)
            return side
        return None

    def unobeyed(self, line: Line) -> list[Field]:
        marked = (field for field in line.fields.values() if field.used and field.mark)
        return [field for field in marked if field not in self._obeyed]

    def check_marks(self) -> None:
        """A mark that was not obeyed must not lead to anything that names a move or a condition."""
        marks = {field.mark: line for line in self._lines[::-1] for field in self.unobeyed(line)}
        for mark, line in marks.items():
            # Without a footnote that starts with the mark, any remark may be meant as one.
            remarks = [Definition(each, [], mark, joined(each.unused)) for each in self._lines]
            about = rf"(?i){re.escape(mark)}|star|asterisk|dagger|marked|\bdas\b"
            remarks = [each for each in remarks if re.search(about, each.meaning)]
            for each in self.definitions(mark) or remarks:
                if is_conditional(each.meaning) or moves_named(each.meaning):
                    where = line.seen_from(each.line)
                    raise each.refusal(f"write it into the cells, as on {where}")

    def _meaning(self, code: str) -> Play | None:
        usual, definitions = moves_in(code), self.definitions(code)
        plays = {play: each for each in definitions if (play := _play(each, usual)) is not None}
        if len(plays) > 1:
            first, second, *_ = plays.values()
            raise second.line.refusal(
                f"{quoted(code)} is {quoted(second.meaning)} here, but {quoted(first.meaning)} on "
                f"{first.line.seen_from(second.line)}: give each move a code of its own"
            )
        # Words that name no move are taken for the usual one, but S and St cannot both be stand.
        unclear = [each for each in definitions if not plays and not moves_named(each.meaning)]
        if unclear and any(moves_in(other) == usual for other in self._codes - {code.lower()}):
            raise unclear[0].refusal(_MEND)
        return next(iter(plays), usual)


def _meanings_first(text: str, codes: list[re.Match[str]]) -> list[tuple[str, str]]:
    """Such as `Hit = H, Stand = S` or `Split (S)`."""
    opening = re.match(rf"(?i)\W*((key|legend|codes?)\W*)?(?={MOVE_WORD})", text)
    if not opening or not codes or _MEANS.match(text, codes[0].end()):
        return []
    ends = [code for code in codes if re.match(rf"(?i)[),;]|$| {MOVE_WORD}", text[code.end() :])]
    starts = [opening.end(), *(code.end() for code in ends)]
    return [
        (code[0], text[start : code.start()].strip(_TRIMMED + "=()"))
        for code, start in zip(ends, starts, strict=False)
    ]


def _codes_first(
    text: str, words: list[re.Match[str]], codes: list[re.Match[str]]
) -> list[tuple[str, str]]:
    """Such as `H = hit; S: stand`. A condition before the first holds for them all."""
    found = []
    for word in words:
        means = _MEANS.match(text, word.end())
        if word in codes:
            means = means or _THEN_A_MOVE.match(text, word.end())
        elif len(word[0]) > 4 or not text.startswith((" =", "=", " means"), word.end()):
            continue
        if means:
            found.append((word, means.end()))
    if not found:
        return []
    clause = re.split(r"[.(:]", text[: found[0][0].start()])[-1]
    condition = f" {clause}" if re.search(r"(?i)\b(if|unless|without)\b", clause) else ""
    stops = [*(word.start() for word, _ in found[1:]), len(text)]
    return [
        (word[0], re.split(r"\. |\): ", text[start:stop])[0].strip(_TRIMMED) + condition)
        for (word, start), stop in zip(found, stops, strict=True)
    ]


def _play(definition: Definition, usual: Play | None) -> Play | None:
    """None if the definition only puts the usual meaning in other words."""
    if (play := definition.play) is not None:
        # "Ds = double" leaves out what the code itself says.
        return usual if usual and play == first_move(usual) else play
    text, named = definition.meaning, moves_named(definition.meaning)
    if usual is not None and _is_usual(text, named, usual):
        return None
    if len(named) == 1 and not is_conditional(text) and re.match(f"(?i){MOVE_WORD}", text):
        return named.pop()
    raise definition.refusal(_MEND)


def _is_usual(text: str, named: set[Play], usual: Play) -> bool:
    das = usual & Play.SPLIT_IF_DAS
    if (says_das(text) and not das) or re.search(r"(?i)\b(decks?|count|[hs]17)\b", text):
        return False
    if usual & Play.DOUBLE or usual & Play.SURRENDER or das:  # these do have a condition
        moves = usual | (Play.SPLIT if das else Play.HIT if usual == first_move(usual) else usual)
        return all(move & moves for move in named) and (named != {Play.HIT} or is_conditional(text))
    starts_so = moves_in(text.partition(" ")[0]) == usual
    qualified = re.match(r"(?i)[^(]*\b(if|only|unless|except|otherwise|else)\b", text)
    return not named or ((starts_so or named == {usual}) and not qualified)
