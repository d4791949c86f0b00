"""The exact EV of each legal move for one hand."""

from typing import NamedTuple

import numpy as np

from ...model.cards import Shoe, shoe_points
from ...model.errors import InputError
from ...model.hand.query import Query
from ..rules import Rules
from .splits import Split
from .values import Values, natural_value, surrender_value, tree_from

# With aces as 1: a hand that hit 20 and drew a ten, and a dealer who is owed a card.
_MOST_POINTS_IN_A_HAND = 30
_MOST_POINTS_DRAWING = 16


class Advice(NamedTuple):
    ev: dict[str, float]  # per initial bet, by legal move
    after_peek: bool  # whether the dealer is known to have no blackjack
    dealer_blackjack: float  # the chance of one that is included in `ev`
    split_may_run_out: bool  # the shoe is so thin that `ev["split"]` is only an estimate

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
    if two_cards and hand[0] == hand[1] and rules.max_hands > 1:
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
    return Advice(
        ev,
        after_peek,
        0.0 if after_peek else float(blackjack[0]),
        "split" in ev and _split_may_run_out(query, rules),
    )


def _split_may_run_out(query: Query, rules: Rules) -> bool:
    pair = query.hand[0]
    hands = min(rules.most_hands(pair), 2 + query.shoe[pair - 1])
    each = pair + 10 if rules.one_card_only(pair) else _MOST_POINTS_IN_A_HAND
    points = shoe_points(query.shoe) + 2 * pair + query.upcard
    return points <= hands * each + _MOST_POINTS_DRAWING
