"""The table's five decks, as real cards in a real order."""

import random
from collections.abc import Sequence

from ...model.cards import DEFAULT_DECKS, FACES, SUIT_SYMBOLS, Card, shoe_without, split_list
from ...model.errors import InputError

SHOE_CARDS = 52 * DEFAULT_DECKS
# Any 79 cards are worth 196 points or more, aces as 1. Four players and the dealer can take 146
# at most, so no round runs out of cards, and no shoe is too thin for the engine.
BEHIND_CUT_CARD = 78


def parse_stack(text: str) -> tuple[Card, ...]:
    words = split_list(text)
    if len(words) > SHOE_CARDS:
        raise InputError(f"the stack has {len(words):,} cards; the shoe holds {SHOE_CARDS}")
    stack = tuple(map(Card.parse, words))
    shoe_without(DEFAULT_DECKS, tuple(card.rank for card in stack))  # refuses a 21st ace
    return stack


class Shoe:
    def __init__(self, seed: int, stack: Sequence[Card] = ()) -> None:
        self._random = random.Random(seed)
        self.shuffle()
        on_top = [self._take_closest(wanted) for wanted in stack]
        # Taking the first card that fits leaves its equals further back than chance would.
        self._random.shuffle(self._cards)
        self._cards += reversed(on_top)

    def __len__(self) -> int:
        return len(self._cards)

    @property
    def cut_card_out(self) -> bool:
        return len(self) <= BEHIND_CUT_CARD

    def shuffle(self) -> None:
        self._cards = [Card(face, suit) for face in FACES for suit in SUIT_SYMBOLS] * DEFAULT_DECKS
        self._random.shuffle(self._cards)

    def draw(self) -> Card:
        return self._cards.pop()

    def _take_closest(self, wanted: Card) -> Card:
        """Only the rank must match: a sixth ace of spades comes in another suit."""
        card = max(
            (card for card in self._cards if card.rank == wanted.rank),
            key=lambda card: (card.face == wanted.face, card.suit == wanted.suit),
        )
        self._cards.remove(card)
        return card
