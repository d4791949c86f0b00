"""The rules of a table."""

from dataclasses import dataclass
from typing import Literal

from ..model.cards import ACE, DEFAULT_DECKS, MAX_DECKS, Hand
from ..model.errors import InputError, require_whole
from ..model.rules import NATURAL_PAYS

MAX_SPLIT_HANDS = 8
MAX_BLACKJACK_PAYS = 3

_DOUBLE_TOTALS = {
    "any-two": range(22),
    "9-11": range(9, 12),
    "10-11": range(10, 12),
    "none": range(0),
}


@dataclass(frozen=True)
class Rules:
    decks: int = DEFAULT_DECKS
    h17: bool = False
    das: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late", "early"] = "none"
    hole_card: bool = True  # with one the dealer peeks; without, a blackjack takes every bet
    double: str = "any-two"
    blackjack_pays: float = NATURAL_PAYS

    def __post_init__(self) -> None:
        require_whole("the number of decks", self.decks, 1, MAX_DECKS)
        require_whole("--max-hands", self.max_hands, 1, MAX_SPLIT_HANDS)
        if not 1 <= self.blackjack_pays <= MAX_BLACKJACK_PAYS:
            raise InputError(
                f"a blackjack must pay from 1 to {MAX_BLACKJACK_PAYS} times the bet, such as 1.5 "
                f"or 6:5, not {self.blackjack_pays:g}"
            )
        if self.resplit_aces and self.max_hands < 3:
            raise InputError("--resplit-aces needs --max-hands of 3 or more")
        if self.hit_split_aces and self.max_hands < 2:
            raise InputError("--hit-split-aces needs --max-hands of 2 or more")

    def may_double(self, two_cards: Hand, after_split: bool = False) -> bool:
        """A soft hand counts its ace as 11, so A,8 is no 9."""
        return two_cards.total in _DOUBLE_TOTALS[self.double] and (self.das or not after_split)

    def most_hands(self, pair: int) -> int:
        return self.max_hands if pair != ACE or self.resplit_aces else min(self.max_hands, 2)

    def one_card_only(self, pair: int) -> bool:
        return pair == ACE and not self.hit_split_aces

    def __str__(self) -> str:
        pays = {1.5: "3:2", 1.2: "6:5", 1.4: "7:5"}.get(self.blackjack_pays)
        return "; ".join(
            [
                f"a natural pays {pays or f'{self.blackjack_pays:g}:1'}",
                f"the dealer {'hits' if self.h17 else 'stands on'} soft 17 and "
                + ("peeks" if self.hole_card else "has no hole card"),
                *self._doubling_in_words(),
                *self._splitting_in_words(),
                f"{'no' if self.surrender == 'none' else self.surrender} surrender",
            ]
        )

    def _doubling_in_words(self) -> list[str]:
        if self.double == "none":
            return ["no doubling"]
        words = [f"double on {'any two cards' if self.double == 'any-two' else self.double}"]
        if self.max_hands > 1:
            words.append("double after a split" if self.das else "no double after a split")
        return words

    def _splitting_in_words(self) -> list[str]:
        if self.max_hands == 1:
            return ["no splitting"]
        return [
            f"split to {self.max_hands} hands",
            f"aces {'resplit' if self.resplit_aces else 'split once'} and "
            + ("may be hit" if self.hit_split_aces else "get one card"),
        ]
