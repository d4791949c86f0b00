"""The course's shoe and hand of blackjack, and five ways to play the hand."""

import random
from collections.abc import Callable, Iterable
from functools import cache
from typing import Final

from ...model.cards import ACE, Hand, format_cards, is_natural
from ...model.errors import InputError, require_number, require_whole
from ...model.rules import NATURAL_PAYS, Outcome, dealer_policy, showdown
from ..bust.infinite_deck import CARD_RANKS, ranks_of, score

MAX_COURSE_DECKS = 1_000

# The published results depend on this order before the shuffle: 2 up to ace, four of each.
_DECK = [rank for rank in (*CARD_RANKS[1:], ACE) for _suit in range(4)]

MIN_BET, MAX_BET = 0.01, 1_000_000_000

Strategy = Callable[["BlackJackHand"], str]

_DEALER = dealer_policy(h17=False)
_RETURNED = {Outcome.WIN: 2.0, Outcome.TIE: 1.0, Outcome.LOSS: 0.0}  # in bets, the stake included
_plus = cache(Hand.plus)  # there are few hands, and looking one up is faster than building it


class CardDecks:
    """`num_decks` decks, shuffled by the `random` module. The cards in `top` are dealt first.

    A card is its rank: 1 for an ace, up to 10 for a ten or a face card. The course's figures depend
    on how this shuffles, so it shares nothing with the other shoes.
    """

    def __init__(self, num_decks: int = 8, *, top: Iterable[int] = ()) -> None:
        self._cards = _DECK * check_decks(num_decks)  # dealt from the end
        self._on_table: list[int] = []
        self._discards: list[int] = []
        random.shuffle(self._cards)
        stacked = ranks_of(top)
        for rank in stacked:
            if rank not in self._cards:
                raise InputError(f"top asks for more cards of rank {rank} than the decks hold")
            self._cards.remove(rank)
        self._cards += reversed(stacked)

    def deal_card(self) -> int:
        """The next card. An empty shoe is refilled with the discards, shuffled."""
        if not self._cards:
            if not self._discards:
                raise InputError("every card is on the table: call clear_table between hands")
            self._cards, self._discards = self._discards, []
            random.shuffle(self._cards)
        card = self._cards.pop()
        self._on_table.append(card)
        return card

    def clear_table(self) -> None:
        """Discard the cards dealt so far. A new `BlackJackHand` does this."""
        self._discards += self._on_table
        self._on_table.clear()


def check_decks(num_decks: int) -> int:
    return require_whole("the number of decks", num_decks, 1, MAX_COURSE_DECKS)


class _Seat:
    """One side's cards, and their running total."""

    def __init__(self) -> None:
        self.cards: list[int] = []
        self.hand = Hand()

    def take(self, card: int) -> None:
        self.cards.append(card)
        self.hand = _plus(self.hand, card)


class BlackJackHand:
    """Deals player, dealer, player, dealer. The dealer's first card is the upcard.

    A strategy is any function that takes the hand and returns `hit`, `stand` or `doubledown`.
    """

    hit: Final = "hit"
    stand: Final = "stand"
    doubledown: Final = "doubledown"

    def __init__(self, deck: CardDecks, initial_bet: float = 1.0) -> None:
        self._deck, self._bet = deck, check_bet(initial_bet)
        self._player, self._dealer = _Seat(), _Seat()
        deck.clear_table()
        for seat in (self._player, self._dealer) * 2:
            seat.take(deck.deal_card())

    def __str__(self) -> str:
        return f"{format_cards(self._player.cards)} against {format_cards(self._dealer.cards)}"

    @staticmethod
    def best_value(cards: Iterable[int]) -> int:
        """The highest total that is no bust, or else the lowest."""
        return score(cards)[0]

    def get_bet(self) -> float:
        return self._bet

    def get_player_cards(self) -> list[int]:
        return self._player.cards.copy()

    def get_dealer_cards(self) -> list[int]:
        """The hole card too: a strategy that calls this is cheating."""
        return self._dealer.cards.copy()

    def get_dealer_upcard(self) -> int:
        return self._dealer.cards[0]

    def dealer_copy_strategy(self) -> str:
        """Hit below 17."""
        return self.stand if _DEALER.stands(self._player.hand) else self.hit

    def cheating_strategy(self) -> str:
        """Hit while behind the dealer's two cards."""
        return self.hit if self._player.hand.total < self._dealer.hand.total else self.stand

    def simple_strategy(self) -> str:
        """Stand on 17, or on 12 against an upcard of 2 to 6."""
        enough = 12 if 2 <= self.get_dealer_upcard() <= 6 else 17
        return self.hit if self._player.hand.total < enough else self.stand

    def doubledown_strategy(self) -> str:
        """The simple strategy, but double any 11."""
        return self.doubledown if self._player.hand.total == 11 else self.simple_strategy()

    def random_strategy(self) -> str:
        """Hit to 12, stand from 16, and toss a coin in between."""
        total = self._player.hand.total
        return self.hit if total <= 12 or (total < 16 and random.random() < 0.5) else self.stand

    def play_player_turn(self, strategy: Strategy) -> None:
        """Follow `strategy` until it stands, doubles or busts."""
        while not self._player.hand.bust:
            move = strategy(self)
            if move not in (self.hit, self.stand, self.doubledown):
                raise InputError(
                    f"a strategy must return 'hit', 'stand' or 'doubledown', but for {self} "
                    f"it returned {move!r}"
                )
            if move == self.stand:
                return
            self._player.take(self._deck.deal_card())
            if move == self.doubledown:
                self._bet *= 2
                return

    def play_dealer_turn(self) -> None:
        """Draw to 17, and stand on a soft 17."""
        while not _DEALER.stands(self._dealer.hand):
            self._dealer.take(self._deck.deal_card())

    def _play(self, strategy: Strategy) -> float:
        """Play both turns. Returns what the player gets back, in bets."""
        dealer_natural = is_natural(tuple(self._dealer.cards))
        if is_natural(tuple(self._player.cards)):
            return _RETURNED[Outcome.TIE] if dealer_natural else 1 + NATURAL_PAYS
        if dealer_natural:
            return _RETURNED[Outcome.LOSS]
        self.play_player_turn(strategy)
        if not self._player.hand.bust:
            self.play_dealer_turn()
        return _RETURNED[showdown(self._player.hand, self._dealer.hand)]


STRATEGIES: dict[str, Strategy] = {
    "copy": BlackJackHand.dealer_copy_strategy,
    "cheating": BlackJackHand.cheating_strategy,
    "simple": BlackJackHand.simple_strategy,
    "doubledown": BlackJackHand.doubledown_strategy,
    "random": BlackJackHand.random_strategy,
}


def play_hand(
    deck: CardDecks, strategy: Strategy | str, initial_bet: float = 1.0
) -> tuple[float, float]:
    """The amount wagered, a double included, and the amount received, the stake included."""
    strategy = strategy_from(strategy)
    hand = BlackJackHand(deck, initial_bet)
    bets_returned = hand._play(strategy)
    return hand.get_bet(), bets_returned * hand.get_bet()


def strategy_from(strategy: Strategy | str) -> Strategy:
    if callable(strategy):
        return strategy
    if isinstance(strategy, str) and strategy in STRATEGIES:
        return STRATEGIES[strategy]
    raise InputError(f"unknown strategy {strategy!r}: use {', '.join(STRATEGIES)} or a function")


def check_bet(bet: float) -> float:
    return require_number("the bet", bet, MIN_BET, MAX_BET)
