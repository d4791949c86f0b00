"""The exact EV of each legal move for one hand."""

from typing import NamedTuple

import numpy as np

from ...model.cards import Shoe
from ...model.errors import InputError
from ...model.hand.query import Query
from ..rules import Rules
from .splits import Split, split_may_run_out
from .values import Values, natural_value, surrender_value, tree_from


class Advice(NamedTuple):
    ev: dict[str, float]  # per initial bet, by legal move
    after_peek: bool  # whether the dealer is known to have no blackjack
    dealer_blackjack: float  # the chance of one that is included in `ev`
    split_may_run_out: bool  # a split is legal, but the shoe is too thin to value it

    @property
    def best(self) -> str:
        # Rounded, so that moves of equal worth are not told apart by the last bit.
        return max(self.ev, key=lambda move: round(self.ev[move], 12))


def advise(hand: tuple[int, ...], upcard: int, shoe: Shoe, rules: Rules) -> Advice:
    """`shoe` is the unseen cards. `rules.decks` is not used."""
    two_cards = len(hand) == 2
    after_peek = rules.hole_card and not (two_cards and rules.surrender == "early")
    query = Query(hand, upcard, shoe, peek=False)  # refuses a bust hand or too thin a shoe
    shoes = np.array(shoe, float)[:, None]
    values = Values(tree_from(query.player), [upcard], shoes, rules)
    blackjack = values.blackjack[0]
    if after_peek and blackjack[0] == 1:
        raise InputError("every card in the shoe gives the dealer a blackjack: there is no move")

    moves = {
        "stand": natural_value(blackjack, rules) if query.natural else values.stand[0],
        "hit": values.hit()[0],
    }
    if two_cards and rules.may_double(query.player):
        moves["double"] = values.double(slice(0, 1))[0]
    may_split = two_cards and hand[0] == hand[1] and rules.max_hands > 1
    too_thin = may_split and split_may_run_out(hand[0], upcard, shoe, rules)
    if may_split and not too_thin:
        moves["split"] = Split(hand[0], [upcard], shoes, rules).best_value()
    if two_cards and rules.surrender != "none":
        moves["surrender"] = surrender_value(blackjack, rules)

    if after_peek:
        moves = {move: value / (1 - blackjack) for move, value in moves.items()}
    elif rules.hole_card:
        moves = {move: value - blackjack for move, value in moves.items()}
    ev = {move: float(value[0]) for move, value in moves.items()}
    if query.natural and after_peek:
        ev["stand"] = rules.blackjack_pays  # there is no push left to allow for
    if "surrender" in ev and (after_peek or rules.surrender == "early"):
        ev["surrender"] = -0.5  # to the last bit
    return Advice(ev, after_peek, 0.0 if after_peek else float(blackjack[0]), too_thin)
