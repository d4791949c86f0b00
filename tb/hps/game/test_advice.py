from dataclasses import replace

import pytest

from holecard.hps import Driver, ModelBus
from holecard.hps.game import words
from holecard.hps.game.advice import Advisor
from holecard.hps.game.table import MOVES
from holecard.model import Action, Query, exact_odds


class CountingDriver(Driver):
    def __init__(self):
        super().__init__(ModelBus())
        self.asked = []

    def odds(self, query, *rest, **named):
        self.asked.append(query.action)
        return super().odds(query, *rest, **named)


def advise(hand, dealer, games=600_000, driver=None, progress=lambda done, total: None):
    advisor = Advisor(lambda: driver or CountingDriver(), games, seed=1)
    return advisor.advise(Query.parse(hand, dealer), MOVES, progress)


@pytest.mark.parametrize(
    ("hand", "dealer", "best"),
    [("10,3", "7", "hit"), ("6,5", "6", "double"), ("10,9", "A", "stand"), ("10,6", "7", "hit")],
)
def test_each_moves_ev_is_within_4_standard_errors_of_the_exact_one(hand, dealer, best):
    advice = advise(hand, dealer)
    assert words.verdict(advice) == f"Best: {best}."
    for move in MOVES:
        odds, exact = advice.by_move[move], exact_odds(Query.parse(hand, dealer, action=move.name))
        assert abs(odds.ev - exact.ev) < 4 * (odds.ci95["ev"].high - odds.ev) / 1.96


def test_moves_that_the_games_cannot_tell_apart_are_too_close_to_call():
    assert set(advise("10,6", "10", games=6_000).best) == {Action.HIT, Action.STAND}
    assert words.verdict(advise("10,6", "10", games=6_000)).startswith("Too close to call: ")
    assert advise("10,6", "10", games=3_000_000).best == [Action.HIT]


def test_a_double_is_not_asked_for_when_the_hit_played_its_games():
    driver, steps = CountingDriver(), []
    advice = advise("10,6", "7", 6_000, driver, lambda *step: steps.append(step))
    assert driver.asked[1:] == [Action.HIT, Action.STAND]
    assert steps == [(6_000, 12_000), (12_000, 12_000)]
    double = advice.by_move[Action.DOUBLE]
    query = replace(Query.parse("10,6", "7"), action=Action.DOUBLE)
    assert double == driver.odds(query, 6_000, double.seed)


def test_the_five_likeliest_cards_are_shown_even_when_standing_is_best():
    cards = advise("10,10", "6").likeliest_cards
    chances = [chance for _, chance in cards]
    assert (len(cards), cards[0][0], chances) == (5, "10", sorted(chances, reverse=True))
