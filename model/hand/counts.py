"""The engine's counters. Everything else that counts goes by the names declared here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from ..cards import RANK_NAMES, RANKS
from ..engine.registers import Register
from ..errors import EngineError

_T = TypeVar("_T")


def _event(register: str, offset: int, meaning: str) -> Any:
    """Something that a game either does or does not do, and the register that counts it."""
    return field(default=0, metadata={"register": Register(register, offset, meaning)})


@dataclass(frozen=True)
class Counts:
    """What a run counted. A dealer blackjack is a game, but neither a win nor a tie."""

    games: int = _event("games_played", 0x244, "Games finished so far, on all lanes")
    wins: int = _event("num_wins", 0x30, "Games won")
    ties: int = _event("num_ties", 0x40, "Games pushed")
    dealer_blackjacks: int = _event("dealer_blackjacks", 0x240, "Games ended by a dealer blackjack")
    cards: tuple[int, ...] = (0,) * len(RANKS)  # the player's first drawn card, aces first
    # A new event goes here, after the fields that callers may give by position.

    @classmethod
    def from_values(cls, values: Sequence[int]) -> "Counts":
        games, wins, ties, dealer_blackjacks, *cards = values
        return cls(games, wins, ties, dealer_blackjacks, tuple(cards))

    def values(self) -> tuple[int, ...]:
        """These fourteen, in this order, whatever else is counted."""
        return (self.games, self.wins, self.ties, self.dealer_blackjacks, *self.cards)

    def __add__(self, other: "Counts") -> "Counts":
        mine, theirs = by_register(self), by_register(other)
        return from_registers({each: mine[each] + theirs[each] for each in COUNTERS})


EVENTS: dict[str, Register] = {f.name: f.metadata["register"] for f in fields(Counts) if f.metadata}
FIRST_CARDS = {
    rank: Register(f"card_{name}", offset, f"Games whose first drawn card was {RANK_NAMES[rank]}")
    for rank, name, offset in zip(
        RANKS,
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
        (0x50, 0x70, 0x80, 0x90, 0x100, 0x110, 0x120, 0x130, 0x140, 0x150),
        strict=True,
    )
}
COUNTERS = (*EVENTS.values(), *FIRST_CARDS.values())


def every_event(source: str, events: Mapping[str, _T]) -> Mapping[str, _T]:
    """`events`, if it has all of them and no other. This is what stops a half-added counter."""
    if missing := EVENTS.keys() - events.keys():
        raise EngineError(f"{source} does not count {', '.join(sorted(missing))}")
    if unknown := events.keys() - EVENTS.keys():
        raise EngineError(f"{source} counts {', '.join(sorted(unknown))}, which Counts lacks")
    return events


def by_register(counts: Counts) -> dict[Register, int]:
    events = {register: getattr(counts, name) for name, register in EVENTS.items()}
    return events | dict(zip(FIRST_CARDS.values(), counts.cards, strict=True))


def from_registers(values: Mapping[Register, int]) -> Counts:
    cards = tuple(values[register] for register in FIRST_CARDS.values())
    return Counts(cards=cards, **{name: values[register] for name, register in EVENTS.items()})
