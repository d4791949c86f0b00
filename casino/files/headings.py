"""What headings say: of the rows below them, and of the column below them."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..chart import Kind, Play
from .hands import rows_in
from .moves import MOVE_WORD, moves_named, side_in


class Heading(NamedTuple):
    """What the rows below need not say for themselves."""

    kind: Kind | None = None
    move: Play | None = None
    side: str | None = None
    in_doubt: bool = False  # a break or a note has come since, and may have ended it
    comment: int = 0  # the line that names the kind, if it begins with #: it may be only a remark

    def then(self, later: "Heading") -> "Heading":
        """`Soft totals` and `Double from` add up, unless rows stand between them."""
        kept = Heading() if self.in_doubt and later.kind else self
        named = later if later.kind else kept
        moved = later if later.move else kept
        return named._replace(move=moved.move, side=moved.side)


_KINDS: dict[Kind, str] = {"hard": "hard", "soft": "soft", "pair": "pairs?|split(?:s|ting)?"}
# In these, `soft`, `split` and `below` say nothing of the rows.
_ASIDES = (
    r"\([^)]{4,}\)|soft ?17s?\b|re-?split\w*|doubl\w+ (down )?after (a )?split\w*"
    r"|split (aces|to)\b|(table|chart|plays|indices|deviations) (above|below)"
)
_NEUTRAL = (
    r"\b(totals?|hands?|players?|your?|(?<=')s|the|a|of|on|for|at|if|when|is|and|to|vs?|dealers?"
    r"|up ?cards?|table|chart|strategy|basic|plays?|decisions?|deviations?|ind(ex|ices|exes)"
    r"|numbers?|true|running|count|tc|rc|late|early|down|four|half|hard|soft|pairs?)\b"
    r"|^\W*(table )?\d[.:)]|\bfab 4?|[^\w=]|==+"
)


@lru_cache(maxsize=1024)
def heading_in(text: str) -> Heading | None:
    """A line such as `Soft totals` or `Stand from`, if every word of it is understood."""
    side, rest = side_in(re.sub(_ASIDES, " ", _lower(text[:200])))
    kinds, moves = _kinds_in(rest), list(moves_named(rest))
    if kinds[1:] or moves[1:] or rows_in(text) or re.sub(f"{_NEUTRAL}|{MOVE_WORD}", "", rest):
        return None
    if moves:
        return Heading(next(iter(kinds), None), moves[0], side)
    return Heading(kinds[0]) if kinds and not side else None


def kind_spoken_of(text: str) -> Kind | None:
    """The kind of hand in a heading with other words too: `What to do with a soft hand`."""
    text = re.sub(_ASIDES, " ", _lower(text[:200]))
    named = r"^\W*(hard|soft)\b|\b(hard|soft)\W(total|hand)|\bpairs?\b|\bsplit(s|ting)\b"
    denied = r"\b(no[tn]?|without|exc\w+|never|always|only|if|das|needs?|vs|are)\b|=|^\w+ \w\w?$"
    if len(kinds := _kinds_in(text)) == 1 and len(text.split()) <= 8 and re.search(named, text):
        return None if re.search(denied, text) else kinds[0]
    return None


def speaks_of_soft(text: str) -> bool:
    return bool(re.search(r"\b(soft(?! ?17)|aces?)\b", _lower(text)))


def _kinds_in(text: str) -> list[Kind]:
    return [kind for kind, words in _KINDS.items() if re.search(rf"\b({words})\b", text)]


# A column has the first role that its heading has a word of.
_ROLES = {
    "other": r"notes?|comments?|remarks?|why|description|source|ev|gain|earn|id|^(no|rank)$",
    "usual": "basic|bs|usual(ly)?|normal(ly)?|default|standard|otherwise|else|base|^from$",
    "kind": "kind|type|group|category|section|class",
    "side": "side|direction|dir|comparison|comparator|compare|operator|op|sign",
    "index": "index|indices|idx|count|tc|rc|threshold|trigger|pivot|strike",
    "dealer": "dealers?|upcard|up|vs|versus|against|house",
    "deviation": "deviation|deviate|variation|change|new|instead|switch|^to$",
    "move": "move|play|action|decision|response|do|strategy",
    "hand": "hand|holding|players?|your?|total|cards?|spot|situation|score|sum|pair",
}
_PLAIN_WORDS = "true|running|s|face|shows|showing|value|my|to|at|or|is|hi|lo|number|rank|best"


@lru_cache(maxsize=1024)
def role_in(text: str) -> str | None:
    words = "no" if text == "#" else _words(text)
    return next((role for role in _ROLES if re.search(rf"\b({_ROLES[role]})\b", words)), None)


@lru_cache(maxsize=1024)
def is_column_heading(text: str) -> bool:
    """Whether it is surely one: a title may have such words too, but has others as well."""
    known = "|".join([*_ROLES.values(), _PLAIN_WORDS])
    return bool(role_in(text)) and not re.sub(rf"\b({known})\b| ", "", side_in(_words(text))[1])


def column_heading(text: str) -> Heading:
    """What a column such as `Stand at` or `TC <=` adds to its cells."""
    moves = moves_named(text)
    return Heading(None, moves.pop() if len(moves) == 1 else None, side_in(text)[0])


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", _lower(text))))


def _lower(text: str) -> str:
    return re.sub("_|(?<=[a-z])(?=[A-Z][a-z])", " ", text).lower()
