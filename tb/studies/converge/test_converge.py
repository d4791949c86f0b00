"""Running estimates and their band. Seeded; each test states its tolerance."""

import math
import statistics

import pytest

from holecard.hps import Driver, ModelBus
from holecard.model import Geometry, Query, exact_odds
from holecard.model.statistics import Z95
from holecard.model.support.work import MAX_SEED
from holecard.studies import Band, converge, run_convergence
from holecard.studies.converge import plot as converge_plot

OUTCOMES = ("win", "tie", "loss")
THIRTEEN = Query.parse("10,3", "7")
MOSTLY_BLACKJACKS = Query.parse("10,8", "A", shoe="0,0,0,0,0,2,2,2,2,72")


def engine(blocks=2):
    return Driver(ModelBus(Geometry.of("fsm", blocks)))


@pytest.fixture(scope="module")
def study():
    return run_convergence(THIRTEEN, 199_999, 3, driver=engine(), seed=5)


def test_each_run_adds_up_to_the_games_asked_for(study):
    assert [run[0].seed for run in study.runs] == [5, 6, 7]
    for run in study.runs:
        games = [point.games for point in run]
        assert games == sorted(set(games))
        assert (games[0], games[-1]) == (200, 200_000)


def test_every_point_is_within_four_and_a_half_standard_errors(study):
    exact = exact_odds(THIRTEEN)
    for outcome in OUTCOMES:
        chance = getattr(exact, outcome)
        for point in (point for run in study.runs for point in run):
            error = math.sqrt(chance * (1 - chance) / point.games)
            assert abs(getattr(point, outcome) - chance) < 4.5 * error


def test_a_runs_seed_repeats_it_alone(study):
    assert run_convergence(THIRTEEN, 199_999, 1, driver=engine(), seed=6).runs == [study.runs[1]]


def test_no_two_batches_share_a_seed():
    seeds = []

    class Recorder(Driver):
        def odds(self, query, games, seed, progress):
            seeds.append(seed)
            return super().odds(query, games, seed, progress)

    run_convergence(THIRTEEN, 3, 2, driver=Recorder(ModelBus(Geometry.of("fsm", 1))), seed=1)
    assert len(set(seeds)) == len(seeds) == 6


def test_the_seed_after_the_last_is_zero():
    runs = run_convergence(THIRTEEN, 1, 2, driver=engine(), seed=MAX_SEED).runs
    assert [run[0].seed for run in runs] == [MAX_SEED, 0]


@pytest.mark.slow
def test_the_runs_scatter_as_the_band_says_when_the_peek_sets_most_games_aside(monkeypatch):
    monkeypatch.setattr(converge, "_CHECKPOINTS_A_DECADE", 1)  # fewer batches, the same games
    runs = 60
    study = run_convergence(MOSTLY_BLACKJACKS, 2000, runs, driver=engine(1), seed=1)
    error = study.band.half_width("win", 2000) / Z95
    scatter = statistics.pstdev([run[-1].win for run in study.runs], study.band.exact.win)
    assert scatter / error == pytest.approx(1, abs=4 / math.sqrt(2 * runs))  # 4 standard errors
    assert any(run[0].games > 2 for run in study.runs)  # began with nothing but blackjacks


def test_games_needed_is_the_fewest_that_reach_the_precision():
    band = Band.of(THIRTEEN)
    games = band.games_needed("win", 0.001)
    assert games == pytest.approx(1.96**2 * 0.3299 * 0.6701 / 0.001**2, rel=1e-3)
    assert band.half_width("win", games) <= 0.001 < band.half_width("win", games - 1)
    assert Band.of(Query.parse("10,3,8", "7")).games_needed("loss", 0.001) == 1


@pytest.mark.parametrize(("peek", "share"), [(True, 0.1), (False, 1)])
def test_only_the_peek_sets_games_aside(peek, share):
    query = Query.parse("10,8", "A", shoe=MOSTLY_BLACKJACKS.shoe, peek=peek)
    assert Band.of(query).counted_share == pytest.approx(share)


def test_the_plot_shows_every_run_and_the_band(study):
    for axes, outcome in zip(converge_plot.draw(study).axes, OUTCOMES, strict=True):
        exact, (level, *lines) = getattr(study.band.exact, outcome), axes.lines
        assert set(level.get_ydata()) == {exact}
        assert [line.get_xydata().tolist() for line in lines] == [
            [[point.games, getattr(point, outcome)] for point in run] for run in study.runs
        ]
        for games, edge in axes.collections[0].get_paths()[0].vertices:
            assert abs(edge - exact) == pytest.approx(study.band.half_width(outcome, games))


def test_progress_rises_through_all_runs_and_a_certain_win_can_be_drawn(tmp_path):
    heard, path = [], tmp_path / "natural.svg"
    query = Query.parse("A,K", "7")
    run_convergence(query, 180, 2, plot=path, progress=lambda *report: heard.append(report))
    assert heard == [(done, 360) for done in range(60, 361, 60)]
    assert "Win (exact 100.00%)" in path.read_text()
