"""What headings say: of the rows below them, and of the column below them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ..chart import Kind, Play
from .hands import rows_in
from .moves import MOVE_WORD, moves_named, side_in


class Heading(NamedTuple):
    """What the rows below need not say for themselves."""

    kind: Kind | None = None
    move: Play | None = None
    side: str | None = None


_KINDS: dict[Kind, str] = {"hard": "hard", "soft": "soft", "pair": "pairs?|split(?:s|ting)?"}
_RULES = (
    r"(hits?|stands?|hitting|standing)( on)?( all)? soft ?17s?|soft ?17\b|re-?split\w*"
    r"|doubl\w+ after (a )?split\w*|(hit|draw to) split aces|split (aces|to)\b"
)
_NEUTRAL = (
    r"\b(totals?|hands?|players?|your?|(?<=')s|the|a|of|on|for|at|if|when|is|and|to|vs?|dealers?"
    r"|up ?cards?|table|chart|strategy|basic|plays?|decisions?|deviations?|ind(ex|ices|exes)"
    r"|numbers?|true|running|count|tc|rc|late|early|down)\b|[\W\d]"
)


@lru_cache(maxsize=1024)
def heading_in(text: str) -> Heading | None:
    """A line such as `Soft totals` or `Stand from`, if every word of it is understood."""
    side, rest = side_in(_bare(text))
    kinds, moves = _kinds_in(rest), moves_named(rest)
    known = rf"{MOVE_WORD}|\b(fab|four|half|hard|soft|pairs?)\b|{_NEUTRAL}"
    if len(kinds) > 1 or len(moves) > 1 or re.sub(known, "", rest) or rows_in(text):
        return None
    # A hand, a card or a count makes it a play or a rule: "Double 11 vs A".
    if re.search(r"[0-9]|\w ?= ?\w", re.sub(r"^\W*(table )?\d[.:)]|fab 4", "", rest)):
        return None
    heading = Heading(next(iter(kinds), None), next(iter(moves), None), side)
    return heading if any(heading) else None


def kind_spoken_of(text: str) -> Kind | None:
    """The kind of hand in a heading with other words too: `What to do with a soft hand`."""
    text = _bare(text)
    kinds = _kinds_in(text)
    named = r"^\W*(hard|soft)\b|\b(hard|soft)\W(total|hand)|\bpairs?\b|\bsplit(s|ting)\b"
    denied = r"\b(no[tn]?|without|exc\w+|never|always|only|if|das|needs?|vs)\b|=|^\w+ \w\w?$"
    if len(kinds) == 1 and len(text.split()) <= 8 and re.search(named, text):
        return None if re.search(denied, text) else kinds[0]
    return None


def speaks_of_soft(text: str) -> bool:
    return bool(re.search(r"\b(soft|aces?)\b", re.sub(_RULES, "", _words(text))))


def _bare(text: str) -> str:
    """Without asides and table rules, in which `soft` and `split` name no rows."""
    text = _spaced(text).replace("_", " ") if len(text) <= 100 else ""
    text = re.sub(r"^\W*\((.*)\)$", r"\1", text)
    return re.sub(rf"\([^)]{{4,}}\)|{_RULES}", " ", text)


def _kinds_in(text: str) -> list[Kind]:
    return [kind for kind, words in _KINDS.items() if re.search(rf"\b({words})\b", text)]


Role = Literal["other", "usual", "kind", "side", "deviation", "index", "dealer", "hand", "move"]

# The first that a column's heading has a word of.
_ROLES: dict[Role, str] = {
    "other": "notes?|comments?|remarks?|why|description|source|ev|gain|earn|frequency|id",
    "usual": "basic|bs|usual(ly)?|normal(ly)?|default|standard|otherwise|else|base|^from$",
    "kind": "kind|type|group|category|section|class",
    "side": "side|direction|dir|comparison|comparator|compare|operator|op|sign",
    "index": "index|indices|idx|count|tc|rc|threshold|trigger|pivot|strike",
    "dealer": "dealer|dealers|upcard|up|vs|versus|against|house",
    "deviation": "deviation|deviate|variation|change|new|instead|switch|^to$",
    "move": "move|play|action|decision|response|do|strategy",
    "hand": "hand|holding|player|players|you|your|total|cards?|spot|situation|score|sum|pair",
}
_PLAIN_WORDS = "true|running|s|face|shows|showing|value|my|to|at|or|is|hi|lo|number|correct|best"


@lru_cache(maxsize=1024)
def role_in(text: str) -> Role | None:
    words = _words(text)
    return next(
        (role for role, known in _ROLES.items() if re.search(rf"\b({known})\b", words)), None
    )


def is_column_heading(text: str) -> bool:
    """Whether it is surely one: a title may have such words too, but has others as well."""
    known = "|".join([*_ROLES.values(), _PLAIN_WORDS])
    return bool(role_in(text)) and not re.sub(rf"\b({known})\b| ", "", _words(side_in(text)[1]))


def _words(text: str) -> str:
    return re.sub(r"[\W_]+", " ", re.sub(r"\(.*\)", "", _spaced(text)))


def _spaced(text: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", text).lower()
