"""The EV of a round, and the best chart."""

from dataclasses import replace
from itertools import product

import pytest

from holecard.casino import InputError, advise, strategy
from holecard.casino.chart import CODES, TOTAL_ROWS, UPCARDS, Play, Row, codes_by_row
from holecard.casino.rules import Rules
from holecard.casino.solver.analysis import RoundAnalysis
from holecard.casino.solver.optimal import best_chart
from holecard.model.cards import RANKS
from tb.casino.helpers import SIX_DECKS, basic_chart, fixed_chart, strategy_for

HIT_OR_STAND_ONLY = {"double": "none", "max_hands": 1}


# These two tables are from Eric Farmer's analyser (possibly-wrong/blackjack 7.6).
@pytest.mark.parametrize(
    ("rules", "ev"),
    [
        (Rules(decks=1, max_hands=2), 0.001531200),
        (Rules(decks=8, h17=True, max_hands=2), -0.006992780),
        (Rules(decks=1, h17=True, double="10-11", das=False), -0.004285008),
        (Rules(decks=6, h17=True, surrender="late"), -0.005271915),
        (Rules(decks=5, **HIT_OR_STAND_ONLY), -0.023276513),
    ],
)
def test_the_ev_of_a_round_matches_the_outside_analyser(rules, ev):
    best = strategy_for(rules)
    assert best.ev == pytest.approx(ev, abs=1e-9)
    assert 0 < best.ev - best.chart_ev < 5e-4 / rules.decks


FIXED_STRATEGIES = [  # decks, H17, the hard and soft totals to stand on, EV
    (1, False, 17, 17, -0.056845559),
    (1, False, 12, 12, -0.075946603),
    (6, False, 12, 18, -0.060131118),
    (8, True, 17, 18, -0.058937010),
]


@pytest.mark.parametrize(("decks", "h17", "hard", "soft", "ev"), FIXED_STRATEGIES)
def test_the_ev_of_a_fixed_chart_matches_the_outside_analyser(decks, h17, hard, soft, ev):
    analysis = RoundAnalysis(Rules(decks=decks, h17=h17, **HIT_OR_STAND_ONLY))
    assert analysis.chart_ev(fixed_chart(hard, soft)) == pytest.approx(ev, abs=1e-9)


@pytest.mark.slow
# Michael Shackleford's Wizard of Odds figures, as reprinted, for eight decks, S17, DAS, four hands.
# They are given to 0.01%, and the first two are each the sum of two such figures.
@pytest.mark.parametrize(
    ("rule", "effect", "rounding"),
    [
        ({"hole_card": False}, -0.0008 - 0.0003, 1e-4),
        ({"surrender": "early"}, 0.0039 + 0.0024, 1e-4),
        ({"surrender": "es10"}, 0.0024, 1e-4),
        ({"hit_split_aces": True}, 0.0019, 5e-5),
    ],
)
def test_a_rule_has_its_published_effect(rule, effect, rounding):
    rules = Rules(decks=8)
    change = strategy_for(replace(rules, **rule)).ev - strategy_for(rules).ev
    assert change == pytest.approx(effect, abs=rounding)


def test_the_six_deck_chart_is_the_well_known_one():
    codes = {str(row): " ".join(cells) for row, cells in codes_by_row(basic_chart()).items()}
    well_known = {
        "hard 8": "H H H H H H H H H H",
        "hard 9": "H Dh Dh Dh Dh H H H H H",
        "hard 11": "Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
        "hard 12": "H H S S S H H H H H",
        "hard 16": "S S S S S H H H H H",
        "soft 13": "H H H Dh Dh H H H H H",
        "soft 18": "S Ds Ds Ds Ds S S H H H",
        "pair 4": "H H H P P H H H H H",
        "pair 9": "P P P P P S P P S S",
    }
    assert {row: codes[row] for row in well_known} == well_known


def test_the_chart_follows_the_rules():
    european = strategy_for(Rules(decks=8, hole_card=False)).cells
    assert european[Row("hard", 11), 10] == european[Row("pair", 8), 10] == Play.HIT
    early = strategy_for(Rules(decks=8, surrender="early")).cells
    assert early[Row("hard", 6), 1] == Play.SURRENDER | Play.HIT
    plain = strategy_for(Rules(decks=5, **HIT_OR_STAND_ONLY)).cells
    assert set(plain.values()) == {Play.HIT, Play.STAND}
    assert strategy_for(SIX_DECKS).cells[Row("pair", 8), 10] == Play.SPLIT


@pytest.mark.slow
def test_no_other_move_in_a_cell_improves_the_one_deck_chart():
    analysis = RoundAnalysis(Rules(decks=1, max_hands=1, surrender="late"))
    chart = best_chart(analysis)
    best = analysis.chart_ev(chart)
    close_rows = [row for row in TOTAL_ROWS if str(row) in ("hard 12", "hard 16", "soft 18")]
    for cell in [(row, upcard) for row in close_rows for upcard in UPCARDS]:
        for play in CODES.keys() - {chart[cell], Play.SPLIT, Play.SURRENDER | Play.SPLIT}:
            assert analysis.chart_ev({**chart, cell: play}) <= best + 1e-15, (cell, play)


def test_a_depleted_shoes_ev_is_that_of_the_advice_on_each_deal():
    shoe, rules, ev = (3, 0, 0, 0, 6, 0, 0, 0, 0, 9), Rules(max_hands=2, hole_card=False), 0
    for deal in product((1, 5, 10), repeat=3):
        left, chance = list(shoe), 1
        for card in deal:
            chance *= left[card - 1] / sum(left)
            left[card - 1] -= 1
        ev += chance * max(advise(deal[:2], deal[2], rules, shoe=left).ev.values())
    assert strategy(rules, shoe=shoe).ev == pytest.approx(ev, abs=1e-12)


def test_the_chart_follows_the_cards_seen():
    rich = strategy(Rules(decks=2, max_hands=2), seen="2 3 4 5 6 " * 4)
    assert (rich.chart["hard 16"]["10"], rich.chart["pair 10"]["6"]) == ("S", "P")
    assert sum(rich["shoe"]) == 84


@pytest.mark.parametrize(("tens", "message"), [(4, "too thin"), (12, "after a split of 10s")])
def test_a_shoe_that_might_run_out_gets_no_chart(tens, message):
    with pytest.raises(InputError, match=message):
        strategy(shoe=[tens * (rank == 10) for rank in RANKS])
