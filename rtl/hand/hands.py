"""Arithmetic on hands. Where a rule is fixed, its logic is tabulated from the model's own."""

from collections.abc import Callable

from amaranth import Module, Mux, Signal, Value
from amaranth.lib import data

from ...model.cards import ACE, Hand
from ..common.wires import named, truth_table
from .layouts import HAND, SCORE, TOTAL

NATURAL_SCORE = 6
BUST_SCORE = 7


def score(hand: Hand) -> int:
    """As much of a total as a showdown needs: 0 up to 16, and 1 to 5 for 17 to 21."""
    return BUST_SCORE if hand.bust else max(hand.total - 16, 0)


def of_hand(hand: data.View, function: Callable[[Hand], int], width: int = 1) -> Value:
    def of_bits(bits: int) -> int:
        fields = HAND.from_bits(bits)
        return function(Hand(fields.hard, bool(fields.has_ace)))

    return truth_table(hand.as_value(), of_bits, width)


def score_of(hand: data.View) -> Value:
    return of_hand(hand, score, SCORE)


def hand_plus(m: Module, name: str, hand: data.View, rank: Value) -> data.View:
    result = Signal(HAND, name=name)
    m.d.comb += [result.hard.eq(hand.hard + rank), result.has_ace.eq(hand.has_ace | (rank == ACE))]
    return result


def best_total(m: Module, name: str, hand: data.View) -> tuple[Signal, Signal]:
    """A hand's total, and whether it is soft."""
    soft = named(m, f"{name}_soft", hand.has_ace & (hand.hard <= 11))
    return named(m, f"{name}_total", Mux(soft, hand.hard + 10, hand.hard), TOTAL), soft
