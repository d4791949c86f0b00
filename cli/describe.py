"""The hand, rules and shoe that a result assumed, in words and as JSON."""

from typing import Any

from ..model.cards import RANK_NAMES, RANKS, Shoe, format_cards
from ..model.hand.query import Query
from ..model.rules import Action, Policy, default_policy


def _policy(query: Query) -> Policy:
    default = default_policy(query.upcard)
    return Policy(query.stand_hard or default.hard, query.stand_soft or default.soft)


def shoe_in_words(shoe: Shoe) -> str:
    counts = " ".join(f"{RANK_NAMES[rank]}:{shoe[rank - 1]}" for rank in RANKS)
    return f"{sum(shoe)} unseen cards ({counts})"


def query_in_words(query: Query) -> str:
    policy = _policy(query)
    by_policy = f"stand on hard {policy.hard} or soft {policy.soft} and above"
    play = {
        Action.BASIC: by_policy,
        Action.STAND: "stand",
        Action.HIT: f"hit, then {by_policy}",
        Action.DOUBLE: "double: one card, at twice the bet",
    }[query.action]
    soft_17 = "hits" if query.h17 else "stands on"
    peek = "has peeked: no blackjack" if query.peek else "has not peeked yet"
    return (
        f"Hand   {format_cards(query.hand)} ({'a natural' if query.natural else query.player}) "
        f"against {RANK_NAMES[query.upcard]}\n"
        f"Play   {play}\n"
        f"Rules  a natural pays 3:2; the dealer {soft_17} soft 17 and {peek}\n"
        f"Shoe   {shoe_in_words(query.shoe)}"
    )


def query_as_json(query: Query) -> dict[str, Any]:
    policy = _policy(query)
    return {
        "hand": [RANK_NAMES[card] for card in query.hand],
        "dealer": RANK_NAMES[query.upcard],
        "shoe": list(query.shoe),
        "rules": {
            "h17": query.h17,
            "peek": query.peek,
            "action": query.action.name.lower(),
            "stand_hard": policy.hard,
            "stand_soft": policy.soft,
        },
    }
