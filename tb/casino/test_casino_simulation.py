"""The simulator: card for card against plain code, and on average against exact values."""

import random
from collections import Counter

import numpy as np
import pytest

from holecard.casino.counting.bets import Bets
from holecard.casino.counting.counts import parse_tags
from holecard.casino.files import HI_LO_FILE, read_deviations
from holecard.casino.player import Player
from holecard.casino.rules import Rules
from holecard.casino.simulation.kernel import play_shoes, shuffle, true_count
from holecard.casino.simulation.results import Results
from holecard.casino.simulation.simulator import BATCH_ROUNDS, Simulation, Simulator
from holecard.model.cards import RANKS
from tb.casino.helpers import (
    SIX_DECKS,
    StackedTable,
    basic_chart,
    fixed_chart,
    full_shoe,
    simulated,
    strategy_for,
    stream,
)
from tb.casino.plain_table import PlainTable
from tb.casino.test_casino_strategy import FIXED_STRATEGIES, HIT_OR_STAND_ONLY

STANDARD_ERRORS = 4
HALVES = parse_tags("-1 .5 1 1 1.5 1 .5 0 -.5 -1")


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules(h17=True, surrender="late", das=False, max_hands=2, blackjack_pays=1.2),
        Rules(surrender="early", resplit_aces=True, max_hands=8, double="9-11"),
        Rules(hole_card=False, surrender="late", hit_split_aces=True, max_hands=3),
        Rules(hole_card=False, surrender="early", hit_split_aces=True, resplit_aces=True),
        Rules(max_hands=1, double="none"),
    ],
    ids=range(6),
)
def test_the_machine_plays_a_counted_shoe_as_plain_code_does(rules):
    chart = strategy_for(Rules(decks=8, surrender="early")).chart
    counter = {"tags": HALVES, "deviations": read_deviations(HI_LO_FILE).deviations, "insure_at": 1}
    table, chance = StackedTable(rules, chart, **counter), random.Random(1)
    for _ in range(60):
        # Lopsided shoes bring many pairs, and counts far from 0.
        cards = chance.choices(RANKS, [chance.random() ** 2 for _ in RANKS], k=260)
        plain, expected = PlainTable(rules, Player(chart, **counter), cards), Counter()
        while plain.dealt < 100:
            count, net = plain.play_round()
            expected[min(max(count, -100), 100), round(net, 6)] += 1
        results, played = table.play(cards, expected.total(), cut=100), Counter()
        for place, end in np.argwhere(results.tally):
            played[place - 100, round(results.payoffs[end], 6)] += results.tally[place, end]
        assert (played, results.shoes) == (expected, 1)


@pytest.mark.parametrize(("decks", "h17", "hard", "soft", "ev"), FIXED_STRATEGIES)
def test_a_fixed_strategy_agrees_with_the_outside_analyser(decks, h17, hard, soft, ev):
    rules = Rules(decks=decks, h17=h17, **HIT_OR_STAND_ONLY)
    results = simulated(rules, Player(fixed_chart(hard, soft)), 5_000_000)
    assert abs(results.ev - ev) < STANDARD_ERRORS * results.standard_error


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule", [{}, {"hole_card": False}, {"surrender": "early"}, {"hit_split_aces": True}], ids=str
)
def test_the_best_chart_agrees_with_its_exact_ev(rule):
    """With so many rounds the smallest of these rules is worth five standard errors."""
    rules = Rules(decks=8, **rule)
    strategy = strategy_for(rules)
    results = simulated(rules, Player(strategy.chart), 30_000_000)
    assert abs(results.ev - strategy.chart_ev) < STANDARD_ERRORS * results.standard_error


def test_the_shuffle_draws_numpys_sfc64_bits():
    bits = int(np.random.SFC64(7).random_raw())
    cards = np.arange(400, dtype=np.uint32)
    state, expected = stream(7), np.random.SFC64(7)
    shuffle(cards, np.uint64(0), np.uint64(30), state)
    expected.random_raw(10)
    assert cards[0] == (bits % 2**21) * 400 >> 21
    assert state.tolist() == expected.state["state"]["state"].tolist()


@pytest.mark.parametrize(
    ("running", "unseen", "count"), [(-1, 300, -1), (5, 261, 0), (-6, 156, -2)]
)
def test_the_true_count_is_rounded_down(running, unseen, count):
    assert true_count(running, unseen, 1) == count


def test_dealing_to_the_last_card_loses_no_card():
    cards = full_shoe(1)
    table = StackedTable()
    tally, _ = play_shoes(table.machine, table.betting, cards, 0, 52, 100_000, stream(1))
    assert tally.sum() == 100_000
    assert sorted(cards) == sorted(full_shoe(1))


@pytest.fixture(scope="module")
def counter():
    return Player(basic_chart(), bets=Bets.spread("1-8"), insure_at=3)


def test_the_number_of_threads_changes_nothing(counter):
    rounds = 3 * BATCH_ROUNDS + 17
    one, three = (simulated(SIX_DECKS, counter, rounds, 0.75, threads=n) for n in (1, 3))
    assert one.rounds == rounds
    assert (one.tally == three.tally).all()
    assert (one.ev, one.ci95) == (three.ev, three.ci95)
    assert simulated(SIX_DECKS, counter, rounds, 0.75, seed=2).ev != one.ev


def test_ctrl_c_keeps_the_rounds_played_so_far(counter):
    def interrupt(played, total):
        if played == 2 * BATCH_ROUNDS:
            raise KeyboardInterrupt

    stopped = Simulator(Simulation(SIX_DECKS, counter, 10**10, seed=1)).run(interrupt)
    assert (stopped.tally == simulated(SIX_DECKS, counter, 2 * BATCH_ROUNDS, 0.75).tally).all()


def test_the_standard_error_is_how_runs_really_vary(counter):
    simulator = Simulator(Simulation(SIX_DECKS, counter, 1, seed=1))
    runs = [simulator._play(batch, 20_000) for batch in range(400)]
    ratio = np.std([run.ev for run in runs]) / np.mean([run.standard_error for run in runs])
    assert abs(ratio - 1) < STANDARD_ERRORS / (2 * len(runs)) ** 0.5


def coin_tosses(wins, losses, shoe_sums):
    tally = np.array([[losses, wins]])
    return Results(range(1), np.ones(1), np.array([-1.0, 1.0]), tally, np.array(shoe_sums, float))


def test_the_interval_widens_when_a_shoes_rounds_go_together():
    # 100 shoes of 25 rounds, each shoe all wins or all losses, tell no more than 100 rounds.
    results = coin_tosses(1250, 1250, [100, 100 * 25**2, 0, 100 * 25**2])
    assert results.std == 1
    assert results.standard_error == pytest.approx(99**-0.5)


def test_a_rare_count_gets_no_falsely_narrow_interval():
    tally = np.array([[199, 200], [1, 0]])
    results = Results(range(2), np.ones(2), np.array([-1.0, 1.0]), tally, np.ones(4))
    common, rare = results.by_true_count()
    assert common.ci95[1] - common.ev == pytest.approx(1.96 / 399**0.5, rel=1e-4)
    assert rare.ci95 == pytest.approx((-2.96, 0.96), rel=1e-4)


def test_the_risk_of_ruin_is_near_the_gamblers_exact_one():
    results = coin_tosses(51_000, 49_000, [100_000, 100_000, 2000, 100_000])
    assert results.risk_of_ruin(50) == pytest.approx((49 / 51) ** 50, rel=1e-3)
    assert coin_tosses(49, 51, [100, 100, -2, 100]).risk_of_ruin(10**6) == 1
