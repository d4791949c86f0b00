"""Cards, hands and shoes.

A card is its rank, from 1 for an ace to 10 for a ten or a face card. A shoe is ten counts,
aces first.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex

from .errors import InputError, is_whole, require_list, require_whole

ACE = 1
TEN = 10
RANKS = range(ACE, TEN + 1)
RANK_NAMES = {rank: "A" if rank == ACE else str(rank) for rank in RANKS}

DEFAULT_DECKS = 5
MAX_DECKS = 8
MAX_SHOE_CARDS = 52 * MAX_DECKS

Shoe = tuple[int, ...]
Cards = str | SupportsIndex | Iterable[str | SupportsIndex]  # "10,A", 7 or [10, "A"]

FACES = ("A", *map(str, range(2, 11)), "J", "Q", "K")
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_OTHER_FACES = {"1": "A", "11": "A", "T": "10"}
# U+FE0F follows a suit symbol that was typed as an emoji.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0f")

_FACE_RANKS = {face: min(number, TEN) for number, face in enumerate(FACES, ACE)}
_WORDS = "ace two three four five six seven eight nine ten jack queen king"
# Every way to write a rank, in lower case. Files may use words; a typed list of cards may not.
RANK_SPELLINGS = {
    **{face.lower(): rank for face, rank in _FACE_RANKS.items()},
    **{other.lower(): _FACE_RANKS[face] for other, face in _OTHER_FACES.items()},
    **dict(zip(_WORDS.split(), _FACE_RANKS.values(), strict=True)),
    "deuce": 2,
    "face": TEN,
}


class Card(NamedTuple):
    """A card as it is printed."""

    face: str
    suit: str  # a letter, or empty if it was left out

    @classmethod
    def parse(cls, word: str) -> "Card":
        text = word.upper().translate(_SUIT_LETTERS)
        face, suit = (text[:-1], text[-1]) if text[-1:] in SUIT_SYMBOLS else (text, "")
        face = _OTHER_FACES.get(face, face)
        if face not in FACES:
            raise InputError(
                f"unknown card {word!r}: write A, 2 to 10, T, J, Q or K, with commas between cards"
            )
        return cls(face, suit)

    @property
    def rank(self) -> int:
        return _FACE_RANKS[self.face]

    def __str__(self) -> str:
        return self.face + SUIT_SYMBOLS.get(self.suit, "")


class Hand(NamedTuple):
    """All that the rules need to know about a set of cards."""

    hard: int = 0  # the total with every ace as 1
    has_ace: bool = False

    @classmethod
    def of(cls, cards: Iterable[int]) -> "Hand":
        hand = cls()
        for card in cards:
            hand = hand.plus(card)
        return hand

    def plus(self, card: int) -> "Hand":
        return Hand(self.hard + card, self.has_ace or card == ACE)

    @property
    def soft(self) -> bool:
        """Whether one ace counts as 11. Two never can."""
        return self.has_ace and self.hard <= 11

    @property
    def total(self) -> int:
        return self.hard + 10 if self.soft else self.hard

    @property
    def bust(self) -> bool:
        return self.hard > 21

    def __str__(self) -> str:
        kind = "bust" if self.bust else "soft" if self.soft else "hard"
        return f"{kind} {self.total}"


def is_natural(cards: tuple[int, ...]) -> bool:
    return sorted(cards) == [ACE, TEN]


def split_list(text: str) -> list[str]:
    """The items of a list typed with commas or spaces."""
    return text.replace(",", " ").split()


def card_words(cards: Cards) -> list[str]:
    """A word for each card. A number is read as if it were typed."""
    if isinstance(cards, str):
        return split_list(cards)
    items = [cards] if is_whole(cards) else require_list("cards that are not text", cards)
    return [str(item).strip() for item in items]


def parse_card(word: str) -> int:
    return Card.parse(word).rank


def parse_cards(cards: Cards) -> tuple[int, ...]:
    return tuple(map(parse_card, card_words(cards)))


def format_cards(cards: Iterable[int]) -> str:
    return ",".join(RANK_NAMES[card] for card in cards)


def parse_shoe(text: str) -> Shoe:
    words = split_list(text)
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise InputError(f"the shoe's counts must be whole numbers, 0 or more, not {text!r}")
    return tuple(int(word) for word in words)


def check_shoe(counts: Iterable[SupportsIndex]) -> Shoe:
    counts = require_list("the shoe's counts", counts)
    if len(counts) != len(RANKS):
        raise InputError(
            "a shoe is ten counts, aces first, such as 4,4,4,4,4,4,4,4,4,16; "
            f"this has {len(counts)}"
        )
    shoe = tuple(
        require_whole(f"the shoe's count of {RANK_NAMES[rank]}s", count, 0, MAX_SHOE_CARDS)
        for rank, count in zip(RANKS, counts, strict=True)
    )
    if sum(shoe) > MAX_SHOE_CARDS:
        raise InputError(
            f"the shoe has {sum(shoe):,} cards; the limit is {MAX_SHOE_CARDS}, eight decks"
        )
    return shoe


def shoe_without(decks: int, dealt: tuple[int, ...] = ()) -> Shoe:
    """What is left of `decks` full decks once `dealt` have been taken out."""
    decks = require_whole("the number of decks", decks, 1, MAX_DECKS)
    left = []
    for rank in RANKS:
        held, taken = decks * (16 if rank == TEN else 4), dealt.count(rank)
        if taken > held:
            name = {ACE: "aces", TEN: "tens and face cards"}.get(rank, f"{rank}s")
            holder = "1 deck has" if decks == 1 else f"{decks} decks have"
            raise InputError(f"{taken} {name} are on the table or seen, but {holder} only {held}")
        left.append(held - taken)
    return tuple(left)


def shoe_in_words(shoe: Shoe) -> str:
    counts = " ".join(f"{RANK_NAMES[rank]}:{shoe[rank - 1]}" for rank in RANKS)
    return f"{sum(shoe)} unseen cards ({counts})"


def shoe_points(shoe: Shoe) -> int:
    """The sum of the shoe's cards, aces as 1."""
    return sum(rank * count for rank, count in zip(RANKS, shoe, strict=True))
