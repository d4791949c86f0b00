"""Trials of many hands, and their plots. The command's tests hold the published results."""

import random
import statistics
from functools import partial

import matplotlib
import pytest
from matplotlib import pyplot

from holecard.model.support.figures import new_figure
from holecard.studies import BlackJackHand, run_all_simulations, run_simulation
from holecard.studies.roi import Experiment
from holecard.studies.roi import plot as roi_plot

AWKWARD_NAME = r"_from $5 \nosuch{ to $9"


def coin(hand):
    return random.choice([hand.hit, hand.stand])


def drawn(strategies, hands=20, trials=200):
    results = run_all_simulations(strategies, 2, 1, hands, trials, False, seed=1)
    figure = roi_plot.draw(new_figure(), results, hands, str(Experiment(2, 1, hands, trials, 1)))
    figure.draw_without_rendering()
    return results, figure


def test_the_result_is_the_rates_their_mean_and_their_population_sd():
    rates, mean, std = run_simulation(BlackJackHand.simple_strategy, 2.0, 8, 20, 30, False, seed=1)
    assert len(rates) == 30
    assert (mean, std) == pytest.approx((statistics.mean(rates), statistics.pstdev(rates)))


def test_a_seed_does_what_random_seed_does_and_leaves_the_callers_generator_alone():
    random.seed(7)
    expected, state = run_simulation(coin, num_trials=10), random.getstate()
    assert run_simulation(coin, num_trials=10, seed=7) == expected
    assert run_simulation(coin, num_trials=10, seed=8) != expected
    assert random.getstate() == state


def test_a_users_function_plays_like_the_strategy_it_imitates():
    def mine(hand):
        return "hit" if hand.best_value(hand.get_player_cards()) < 17 else "stand"

    results = run_all_simulations([coin, mine, "copy"], num_trials=20, show_plot=False, seed=1)
    assert results["mine"] == results["copy"] != results["coin"]


def test_strategies_of_one_name_are_all_kept():
    strategies = [lambda hand: "hit", lambda hand: "stand", partial(coin)]
    results = run_all_simulations(strategies, num_trials=2, show_plot=False)
    assert list(results) == ["<lambda>", "<lambda> (2)", "partial"]


def test_one_deck_lasts_any_number_of_hands_and_reports_progress():
    heard = []
    rates, _, _ = run_simulation(
        "copy", 2, 1, 2500, 2, seed=1, progress=lambda *report: heard.append(report)
    )
    assert heard == [(done, 5000) for done in (1000, 2000, 2500, 3500, 4500, 5000)]
    # The published -6.04%, within four standard errors: 22.19% over 20 hands is 1.98% over 2,500.
    assert rates == pytest.approx([-6.04] * 2, abs=4 * 1.98)


@pytest.mark.parametrize("hands", [1, 20])
def test_one_strategy_is_a_histogram_of_every_trial_under_its_normal_curve(hands):
    results, figure = drawn({AWKWARD_NAME: "doubledown"}, hands)
    (rates, mean, std), (axes,) = results[AWKWARD_NAME], figure.axes
    title = axes.figure.get_suptitle().replace("\n", " ")
    assert AWKWARD_NAME in title
    assert f"mean {mean:+.2f}%, SD {std:.2f}%" in title
    for bar in axes.patches:
        inside = sum(0 <= rate - bar.get_x() < bar.get_width() for rate in rates)
        assert bar.get_height() * bar.get_width() == pytest.approx(inside / len(rates))
    peak = max(axes.lines[0].get_xydata(), key=lambda point: point[1])
    assert list(peak) == pytest.approx([mean, statistics.NormalDist(0, std).pdf(0)])


def test_several_strategies_are_curves_with_a_legend():
    _, figure = drawn({AWKWARD_NAME: coin, "plain": "simple"}, trials=10)
    names = [text.get_text().split(":")[0] for text in figure.axes[0].get_legend().get_texts()]
    assert names == [AWKWARD_NAME, "plain"]
    assert (len(figure.axes[0].lines), len(figure.axes[0].patches)) == (2, 0)


def test_a_single_trial_is_drawn_as_a_line_at_its_return():
    results, figure = drawn(["copy"], trials=1)
    assert set(figure.axes[0].lines[0].get_xdata()) == {results["copy"].mean}


def test_which_calls_show_a_window(monkeypatch, tmp_path):
    matplotlib.use("agg")
    shown = []
    monkeypatch.setattr(pyplot, "show", lambda: shown.append(len(pyplot.gca().lines)))
    run_simulation("copy", num_trials=3)
    run_all_simulations(num_trials=3, plot=tmp_path / "all.png")
    run_simulation("copy", num_trials=3, show_plot=True)
    run_all_simulations(num_trials=3)
    assert shown == [1, 5]
    assert (tmp_path / "all.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"strategies": []}, "at least one"),
        ({"strategies": "copy"}, "a list or a dict"),
        ({"strategies": ["copy", "best"]}, "unknown strategy 'best'"),
        ({"initial_bet": "2"}, "the bet"),
        ({"num_hands": 2.5}, "number of hands"),
        ({"seed": "x"}, "seed"),
        ({"plot": "missing/a.png"}, "missing/a.png: No such file"),
        ({"plot": "folder.png"}, "Is a directory"),
    ],
)
def test_bad_arguments_are_refused_before_any_hand(arguments, cause, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.png").mkdir()
    with pytest.raises(ValueError, match=cause):
        run_all_simulations(**arguments, progress=lambda *_: pytest.fail("a hand was played"))
