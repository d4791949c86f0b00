"""Counting cards."""

import re
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from ...model.cards import RANKS, shoe_without, split_list
from ...model.errors import InputError, require_whole

HI_LO = tuple(map(Decimal, (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)))
TAG_SCALE = 100  # a tag is a whole number of hundredths
MAX_TRUE_COUNT = 100
MAX_INDEX = 999
TRUE_COUNTS = range(-MAX_TRUE_COUNT, MAX_TRUE_COUNT + 1)

_MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2212\u2013\u2014", "-"))


def plain_minus(text: str) -> str:
    """Books and word processors print a minus or a range as a dash."""
    return text.translate(_MINUS_SIGNS)


def check_true_count(name: str, count: int) -> None:
    require_whole(name, count, 1 - MAX_TRUE_COUNT, MAX_TRUE_COUNT - 1)


def check_index(name: str, index: float) -> None:
    if not abs(index) <= MAX_INDEX or round(index, 2) != index:
        raise InputError(
            f"{name} must be from -{MAX_INDEX} to {MAX_INDEX}, with at most two decimals, "
            f"not {index!r}"
        )


def parse_tags(text: str) -> tuple[Decimal, ...]:
    if re.fullmatch("hi(gh)?[-_ ]?low?", text.strip().lower()):
        return HI_LO
    words = split_list(plain_minus(text))
    if len(words) != len(RANKS):
        raise InputError(
            f"--count is hi-lo or ten tags, aces first, such as -1,1,1,1,1,1,0,0,0,-1, not {text!r}"
        )
    for word in words:
        if not re.fullmatch(r"[-+]?([0-9]{1,3}(\.[0-9]{1,2})?|\.[0-9]{1,2})", word):
            raise InputError(
                f"a tag is a number below 1,000 with at most two decimals, not {word!r}"
            )
    return tuple(map(Decimal, words))


def correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Of two figures by rank, over the thirteen ranks of a suit. It is 0 if either is constant."""
    (one, both), (_, other) = np.cov(first, second, fweights=shoe_without(1))
    return float(both / np.sqrt(one * other)) if min(one, other) > 1e-20 else 0.0


def order_warning(tags: tuple[Decimal, ...]) -> list[str]:
    """Books print the ace last, and such tags follow Hi-Lo better once it is moved to the front."""
    turned = tags[-1:] + tags[:-1]
    given, moved = (
        correlation([*map(float, each)], [*map(float, HI_LO)]) for each in (tags, turned)
    )
    if moved < max(given + 0.05, 0.5):
        return []
    return [
        "these tags look as if they run from 2 to ace, but they are read with the ace first: "
        f"you probably mean {','.join(map(str, turned))}"
    ]


def is_balanced(tags: tuple[Decimal, ...]) -> bool:
    return sum(tag * cards for tag, cards in zip(tags, shoe_without(1), strict=True)) == 0
