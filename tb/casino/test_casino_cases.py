"""Faults that users report against other blackjack programs, a test for each.

Cards are dealt as the player's, the upcard, the player's, the hole card, and then as drawn. The
cases on a hand's total and on the dealer's chance to bust are in tb/model.
"""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from holecard.casino import Count
from holecard.casino.chart import Play, Row
from holecard.casino.files import read_chart, write_chart
from holecard.casino.rules import Rules
from holecard.model import InputError
from tb.casino.helpers import (
    FLAT,
    SIX_DECKS,
    StackedTable,
    advice_for,
    basic_chart,
    shuffle,
    strategy_for,
    stream,
)


@pytest.fixture(scope="module")
def table():
    return StackedTable()


@pytest.fixture
def saved_chart(tmp_path):
    write_chart(basic_chart(), SIX_DECKS, tmp_path / "chart.csv")
    return tmp_path / "chart.csv"


def test_case_a_natural_beats_a_dealers_7_7_7(table):
    assert table.net("A 7 K 7 7") == 1.5
    assert table.net("6 7 5 7 K 7") == 0  # a drawn 21 only pushes against the same cards


def test_case_a_k_against_a_q_is_a_push(table):
    assert table.net("A A K Q") == 0
    assert StackedTable(Rules(hole_card=False)).net("A A K Q") == 0


def test_case_a_split_ace_that_draws_a_king_is_21_paid_even_money(table):
    assert table.net("A 9 A 10 K K") == 2
    assert table.net("A 9 A 2 K K 10") == 0


def test_case_the_shoe_runs_out_in_a_round_and_the_round_still_ends(table):
    # Four tens push. Then 2,3 hits against 7,10, and only those tens are left to draw.
    for seed in range(20):
        results = table.deal("10 10 10 10  2 7 3 10", rounds=2, seed=seed)
        assert (results.rounds, results.shoes, results.priced(FLAT).ev) == (2, 1, -0.5)


def test_case_a_shuffle_makes_every_order_equally_likely():
    orders, random, each = Counter(), stream(1), 500
    for _ in range(120 * each):
        cards = np.arange(5, dtype=np.uint32)
        shuffle(cards, 5, random)
        orders[tuple(cards.tolist())] += 1
    chi_square = sum((orders[order] - each) ** 2 / each for order in permutations(range(5)))
    assert abs(chi_square - 119) < 4 * (2 * 119) ** 0.5  # four standard errors


def test_case_a_a_that_may_not_be_split_hits_without_a_soft_12_row(saved_chart):
    lines = saved_chart.read_text().splitlines(keepends=True)
    saved_chart.write_text("".join(line for line in lines if not line.startswith("soft 12")))
    table = StackedTable(Rules(max_hands=1), read_chart(saved_chart).chart)
    assert table.net("A 10 A 10 9") == 1


def test_case_j_k_is_a_20_and_a_pair_of_tens(table):
    assert table.net("J 9 K 10") == 1
    splits_tens = StackedTable(chart=basic_chart() | {(Row("pair", 10), 9): Play.SPLIT})
    assert splits_tens.net("J 9 K 10 A A") == 2
    advice = advice_for("J,K", "9")
    assert "split" in advice.ev
    assert advice.ev == advice_for("10,10", "9").ev


def test_case_6_6_against_7_splits_with_two_decks_and_hits_with_six():
    for decks, move in (2, Play.SPLIT), (6, Play.HIT), (2, Play.SPLIT):
        assert advice_for("6,6", "7", decks=decks).best == move.name.lower()
        assert strategy_for(Rules(decks=decks)).cells[Row("pair", 6), 7] == move


def test_case_a_chart_that_lacks_a_column_is_refused_naming_it(saved_chart):
    rows = [line.split(",") for line in saved_chart.read_text().splitlines()]
    saved_chart.write_text("\n".join(",".join(row[:8] + row[9:]) for row in rows))
    with pytest.raises(InputError, match="no column for a dealer's 9"):
        read_chart(saved_chart)


def test_case_the_first_split_hand_is_finished_first():
    # 4,7,6 pushes the dealer's 17 and 4,5,4 loses. Dealt in turns, 4,7,5 and 4,6,4 both lose.
    assert StackedTable(Rules(das=False)).net("4 6 4 A  7 6 5 4") == -1


def test_case_a_split_with_one_bust_and_one_push_loses_one_bet(table):
    assert table.net("8 10 8 8  6 10  10") == -1


def test_case_6_6_a_is_offered_no_split(table):
    assert list(advice_for("6,6,A", "7").ev) == ["stand", "hit"]
    assert table.net("6 7 6 10 A 8") == 1  # 13 hits, to 21


def test_case_bet_10_insurance_5_against_a_natural_nets_0():
    assert 10 * StackedTable(insure_at=-99).net("10 A 9 K") == 0
    assert 10 * StackedTable(insure_at=-99).net("10 A 9 7") == 10 - 5
    assert 10 * StackedTable().net("10 A 9 K") == -10


def test_case_running_count_2_with_26_cards_unseen_is_true_count_4(table):
    assert 2 * Count().rates(np.array(26)) == 4
    results = table.deal("5 8 6 9 9" + " 9" * 26, rounds=2)
    assert [row.true_count for row in results.by_count(FLAT)] == [0, 4]


def test_case_ev_by_true_count_is_filed_under_the_count_before_the_round(table):
    # A double that wins takes the count to +4, where 18 then pushes.
    results = table.deal("5 8 6 9 9" + " 9" * 26, rounds=2)
    assert [(row.true_count, row.ev) for row in results.by_count(FLAT)] == [(0, 2), (4, 0)]
