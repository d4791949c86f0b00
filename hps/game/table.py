"""The rules of the table: the money, the shoe, the deal and the moves. It knows no pixels."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum

from ...model.cards import (
    ACE,
    DEFAULT_DECKS,
    FACES,
    SUIT_SYMBOLS,
    TEN,
    Card,
    Hand,
    is_natural,
    shoe_without,
    split_list,
)
from ...model.errors import InputError
from ...model.hand.query import Query
from ...model.rules import NATURAL_PAYS, Action, Outcome, dealer_policy, showdown

DOLLAR = 100  # money is a whole number of cents, so that 3:2 is exact
OPENING_BALANCE = 1_000 * DOLLAR
MIN_BET = 3 * DOLLAR
MAX_BET = 1_000 * DOLLAR

SHOE_CARDS = 52 * DEFAULT_DECKS
# Any 79 cards are worth 196 points or more, aces as 1. Four players and the dealer can take 146
# at most, so no round runs out of cards, and no shoe is too thin for the engine.
BEHIND_CUT_CARD = 78

MAX_PLAYERS = 4
MOVES = (Action.HIT, Action.STAND, Action.DOUBLE)


def dollars(cents: int) -> str:
    whole, rest = divmod(cents, DOLLAR)
    return f"${whole:,}.{rest:02}" if rest else f"${whole:,}"


def signed_dollars(cents: int) -> str:
    return ("-" if cents < 0 else "+") + dollars(abs(cents))


def parse_stack(text: str) -> tuple[Card, ...]:
    words = split_list(text)
    if len(words) > SHOE_CARDS:
        raise InputError(f"the stack has {len(words):,} cards; the shoe holds {SHOE_CARDS}")
    stack = tuple(map(Card.parse, words))
    shoe_without(DEFAULT_DECKS, tuple(card.rank for card in stack))  # refuses a 21st ace
    return stack


class Shoe:
    """Five decks, as real cards in a real order."""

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


class Result(Enum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"


_PAYS = {
    Result.BLACKJACK: NATURAL_PAYS,
    Result.WIN: 1,
    Result.PUSH: 0,
    Result.LOSS: -1,
    Result.BUST: -1,
}
_SHOWDOWNS = {Outcome.WIN: Result.WIN, Outcome.TIE: Result.PUSH, Outcome.LOSS: Result.LOSS}


def _ranks(cards: Sequence[Card]) -> tuple[int, ...]:
    return tuple(card.rank for card in cards)


@dataclass
class Holder:
    """Whoever holds face-up cards."""

    cards: list[Card] = field(default_factory=list)

    @property
    def hand(self) -> Hand:
        return Hand.of(_ranks(self.cards))

    @property
    def natural(self) -> bool:
        return is_natural(_ranks(self.cards))


@dataclass
class Seat(Holder):
    """A player in one round. The balance moves only when the round is settled."""

    number: int = 1
    balance: int = OPENING_BALANCE
    last_bet: int = 0
    bet: int = 0
    moves: list[Action] = field(default_factory=list)
    result: Result | None = None

    @property
    def name(self) -> str:
        return f"Player {self.number}"

    @property
    def sits_out(self) -> bool:
        return not self.bet and self.balance < MIN_BET

    @property
    def highest_bet(self) -> int:
        return min(MAX_BET, self.balance // DOLLAR * DOLLAR)

    @property
    def stake(self) -> int:
        return self.bet * (2 if Action.DOUBLE in self.moves else 1)

    @property
    def net(self) -> int:
        return round(self.stake * _PAYS[self.result]) if self.result else 0

    @property
    def finished(self) -> bool:
        return self.natural or self.hand.bust or bool({Action.STAND, Action.DOUBLE} & {*self.moves})

    @property
    def legal_moves(self) -> list[Action]:
        return [move for move in MOVES if not self.objection_to(move)]

    def objection_to(self, move: Action) -> str | None:
        if move != Action.STAND and self.hand.total == 21:
            return "You have 21, and may only stand."
        if move == Action.DOUBLE and len(self.cards) > 2:
            return "You may double only on your first two cards."
        if move == Action.DOUBLE and 2 * self.bet > self.balance:
            return f"A double stakes {dollars(2 * self.bet)}, and you have {dollars(self.balance)}."
        return None

    def place(self, bet: int) -> None:
        if bet < MIN_BET:
            raise InputError(f"The smallest bet is {dollars(MIN_BET)}.")
        if bet > MAX_BET:
            raise InputError(f"The largest bet is {dollars(MAX_BET)}.")
        if bet > self.balance:
            raise InputError(f"You have only {dollars(self.balance)}.")
        if bet % DOLLAR:
            raise InputError("Bets are in whole dollars.")
        self.bet = bet


class Table:
    def __init__(self, shoe: Shoe) -> None:
        self.shoe = shoe
        self.seats: list[Seat] = []
        self.dealer = Holder()
        self.rounds = 0
        self._hole_card: Card | None = None
        self._seen: list[Card] = []  # face up since the shuffle

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.bet]

    @property
    def all_broke(self) -> bool:
        return all(seat.balance < MIN_BET for seat in self.seats)

    @property
    def hole_card_down(self) -> bool:
        return self._hole_card is not None

    @property
    def dealer_peeks(self) -> bool:
        return self.dealer.cards[0].rank in (ACE, TEN)

    def seat_players(self, count: int) -> None:
        self.seats = [Seat(number=number) for number in range(1, count + 1)]
        self.dealer = Holder()

    def clear(self) -> None:
        self.seats = [
            Seat(number=seat.number, balance=seat.balance, last_bet=seat.bet) for seat in self.seats
        ]
        self.dealer = Holder()

    def shuffle(self) -> None:
        self.shoe.shuffle()
        self._seen.clear()

    def deal(self) -> Iterator[None]:
        """Yields before each card."""
        for holder in (*self.playing, self.dealer, *self.playing):
            yield
            self._turn_up(holder, self.shoe.draw())
        yield
        self._hole_card = self.shoe.draw()

    def peek_finds_blackjack(self) -> bool:
        assert self._hole_card
        return Holder([*self.dealer.cards, self._hole_card]).natural

    def query(self, seat: Seat) -> Query:
        """The seat's position, from face-up cards alone."""
        unseen = shoe_without(DEFAULT_DECKS, _ranks(self._seen))
        return Query(_ranks(seat.cards), self.dealer.cards[0].rank, unseen)

    def play(self, seat: Seat, move: Action) -> None:
        if objection := seat.objection_to(move):
            raise InputError(objection)
        seat.moves.append(move)
        if move != Action.STAND:
            self._turn_up(seat, self.shoe.draw())

    def play_dealer(self) -> Iterator[None]:
        """Yields before each card."""
        assert self._hole_card
        yield
        self._turn_up(self.dealer, self._hole_card)
        self._hole_card = None
        contested = any(not (seat.natural or seat.hand.bust) for seat in self.playing)
        while contested and not dealer_policy(h17=False).stands(self.dealer.hand):
            yield
            self._turn_up(self.dealer, self.shoe.draw())

    def settle(self) -> None:
        for seat in self.playing:
            seat.result = self._result(seat)
            seat.balance += seat.net
        self.rounds += 1

    def _result(self, seat: Seat) -> Result:
        if self.dealer.natural:
            return Result.PUSH if seat.natural else Result.LOSS
        if seat.natural:
            return Result.BLACKJACK
        return Result.BUST if seat.hand.bust else _SHOWDOWNS[showdown(seat.hand, self.dealer.hand)]

    def _turn_up(self, holder: Holder, card: Card) -> None:
        holder.cards.append(card)
        self._seen.append(card)
