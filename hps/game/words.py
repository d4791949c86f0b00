"""The game in words: what players read, and what they type.

A wrong answer raises `InputError`, whose message is one line of screen.
"""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...model.cards import DEFAULT_DECKS
from ...model.errors import InputError
from .advice import Advice
from .table import (
    DOLLAR,
    MAX_BET,
    MAX_PLAYERS,
    MIN_BET,
    OPENING_BALANCE,
    Holder,
    Result,
    Seat,
    dollars,
    signed_dollars,
)

LIMITS = f"{dollars(MIN_BET)} to {dollars(MAX_BET)}"
RULES = (
    "Get closer to 21 than the dealer, without going over.",
    "Jacks, queens and kings count 10. An ace counts 1 or 11.",
    "Hit for a card, stand, or double your bet for one last card.",
    "21 on your first two cards is a blackjack, and pays 3 to 2.",
    "The dealer peeks for blackjack, and stands on every 17.",
    f"1 to {MAX_PLAYERS} players start with {dollars(OPENING_BALANCE)} each, and bet {LIMITS}.",
    f"The shoe holds {DEFAULT_DECKS} decks, and is shuffled at the cut card.",
)

_RESULTS = {
    Result.BLACKJACK: "has blackjack",
    Result.WIN: "wins",
    Result.PUSH: "pushes",
    Result.LOSS: "loses",
    Result.BUST: "busts",
}

MAX_ANSWER = 200  # characters

_AMOUNT = re.compile(r"([-+]?) *\$? *(-?)((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d\d?)?) *\$?", re.ASCII)
_MAX_QUOTED = 12


def total(holder: Holder) -> str:
    hand = holder.hand
    if holder.natural:
        return "blackjack"
    return str(hand) if hand.bust or (hand.soft and hand.total < 21) else str(hand.total)


def cards(holder: Holder) -> str:
    return f"{' '.join(map(str, holder.cards))} ({total(holder)})"


def result(seat: Seat) -> str:
    assert seat.result
    change = signed_dollars(seat.net) if seat.net else "bet returned"
    return f"{seat.name} {_RESULTS[seat.result]}: {change}. Balance {dollars(seat.balance)}."


def verdict(advice: Advice) -> str:
    *others, last = (move.name.lower() for move in advice.best)
    return f"Too close to call: {', '.join(others)} or {last}." if others else f"Best: {last}."


def odds(advice: Advice) -> str:
    lines = [
        f"  {move.name.title():7} win {odds.win:7.2%}   tie {odds.tie:6.2%}   EV {odds.ev:+.3f}"
        for move, odds in advice.by_move.items()
    ]
    if advice.likeliest_cards:
        chances = (f"{card}: {chance:.2%}" for card, chance in advice.likeliest_cards)
        lines.append(f"  Next card   {'   '.join(chances)}")
    return "\n".join([*lines, f"  {verdict(advice)} ({advice.odds.games:,} games a move)"])


class GameOver(Exception):
    """The players have left. The message says how."""

    def __init__(self, reason: str = "Thanks for playing.") -> None:
        super().__init__(reason)


def tidy(answer: str) -> str:
    """Every answer passes through here, so `q` quits at any question."""
    if len(answer) > MAX_ANSWER:
        raise InputError(f"An answer is at most {MAX_ANSWER} characters long.")
    answer = answer.strip().lower()
    if answer in ("q", "quit"):
        raise GameOver
    return answer


def _wrong(answer: str, problem: str, remedy: str) -> InputError:
    quoted = answer if len(answer) <= _MAX_QUOTED else answer[: _MAX_QUOTED - 3] + "..."
    complaint = f"{quoted!r} is not {problem}" if answer else "Nothing was typed"
    return InputError(f"{complaint}: {remedy}.")


def one_of(answer: str, choices: Sequence[str], remedy: str) -> str:
    """The word that was typed whole or by its first letter."""
    for word in choices:
        if answer in (word, word[0]):
            return word
    raise _wrong(answer, "a choice", remedy)


def parse_players(answer: str) -> int:
    if answer not in map(str, range(1, MAX_PLAYERS + 1)):
        raise _wrong(answer, "a number of players", f"type 1 to {MAX_PLAYERS}")
    return int(answer)


def parse_cents(answer: str) -> int:
    if not (match := _AMOUNT.fullmatch(answer)):
        raise _wrong(answer, "an amount", "type whole dollars, such as 25")
    sign = -1 if "-" in match[1] + match[2] else 1
    return sign * int(Decimal(match[3].replace(",", "")) * DOLLAR)
