"""Betting by the count."""

import re
from dataclasses import dataclass
from itertools import groupby

from ...model.cards import split_list
from ...model.errors import InputError, require_whole
from .counts import MAX_TRUE_COUNT, TRUE_COUNTS, check_true_count, plain_minus

MAX_BET = 10_000


@dataclass(frozen=True)
class Bets:
    units: tuple[float, ...] = (1.0,) * len(TRUE_COUNTS)  # for each of `TRUE_COUNTS`

    @classmethod
    def spread(cls, text: str) -> "Bets":
        match = re.fullmatch(r"([0-9]{1,9}) *(?:-|:|to) *([0-9]{1,9})", plain_minus(text).strip())
        if not match:
            raise InputError(
                f"--spread is the least and the most to bet, such as 1-8, not {text!r}"
            )
        low, high = int(match[1]), int(match[2])
        require_whole("the least bet of --spread", low, 0, MAX_TRUE_COUNT)
        require_whole("the greatest bet of --spread", high, max(low, 1), MAX_TRUE_COUNT)
        return cls(tuple(float(min(max(count, low), high)) for count in TRUE_COUNTS))

    @classmethod
    def ramp(cls, text: str, below: float | None = None) -> "Bets":
        """Each bet holds up to the next count. `below` is by default 1, or a lesser first bet."""
        steps = _parse_ramp(text)
        bets = [min(1.0, steps[min(steps)]) if below is None else below]
        for count in TRUE_COUNTS:
            bets.append(steps.get(count, bets[-1]))
        return cls(tuple(bets[1:]))

    @property
    def minimum(self) -> float:
        """The least that is bet on a round that is not sat out."""
        return min(units for units in self.units if units)

    def steps(self) -> list[tuple[int, float]]:
        """Each bet with the lowest true count at which it is made."""
        runs = groupby(zip(TRUE_COUNTS, self.units, strict=True), key=lambda step: step[1])
        return [next(run) for _, run in runs]

    def __str__(self) -> str:
        (_, lowest), *steps = self.steps()
        if not steps:
            return f"flat, {_in_units(lowest)}"
        if len(steps) > 2 and all(count == units for count, units in steps):
            return f"the true count, held within {lowest:g} and {_in_units(steps[-1][1])}"
        rest = ", ".join(f"{units:g} from {count:+d}" for count, units in steps)
        return f"{_in_units(lowest)} below true count {steps[0][0]:+d}, then {rest}"


def _parse_ramp(text: str) -> dict[int, float]:
    steps: dict[int, float] = {}
    for word in split_list(re.sub(" *: *", ":", plain_minus(text))) or [""]:
        match = re.fullmatch(r"([-+]?[0-9]{1,9})\+?:([0-9]{1,9}(?:\.[0-9]{1,2})?)", word)
        if not match:
            raise InputError(
                f"--ramp is pairs of a whole true count and units, such as 2:2,3:4,4:8; "
                f"{word!r} is not one"
            )
        count, units = int(match[1]), float(match[2])
        check_true_count("a true count of --ramp", count)
        if units > MAX_BET:
            raise InputError(f"--ramp bets {match[2]} units; the limit is {MAX_BET:,}")
        if steps.setdefault(count, units) != units:
            raise InputError(f"--ramp has two bets for true count {count}")
    if not any(steps.values()):
        raise InputError("--ramp never bets anything")
    return steps


def minimum_warning(ramp: str) -> list[str]:
    """For a ramp that seems to begin at its own minimum, such as 0:25, and not above 1."""
    count, first = min(_parse_ramp(ramp).items())
    if first <= 1 or (count > 0 and first < 5):
        return []
    return [
        f"below a count of {count:+d} this ramp bets 1, not {first:g}, and every figure assumes "
        f"so: give --min-bet {first:g} to bet {first:g} there, or --min-bet 0 to sit out"
    ]


def _in_units(units: float) -> str:
    return f"{units:g} unit{'' if units == 1 else 's'}"
