import re

import pytest

from holecard.cli import backends


@pytest.fixture
def converge(tmp_path):
    return f"converge 10,3 --dealer 7 --blocks 9 --games 900 --runs 2 --plot {tmp_path}/a.svg"


@pytest.mark.slow
def test_the_words_give_the_games_needed_and_a_seed_that_repeats_the_runs(holecard, converge):
    text = holecard.text(f"{converge} --precision 1%")
    assert "+/-1 percentage points at 95%: 9,226 (win 8,492, tie 2,534, loss 9,226)" in text
    seed = re.search(r"900 games a run .* seed (\d+)", text)[1]
    last = holecard.json(f"{converge} --seed {seed}")["runs"][1]
    figures = [f"{last[outcome][-1]:.3%}" for outcome in ("win", "tie", "loss")]
    assert ["Seed", str(last["seed"]), *figures] in map(str.split, text.splitlines())


def test_json_follows_the_options_of_odds(holecard, converge, tmp_path):
    rules = "--h17 --decks 1 --action stand --dealer A"
    result = holecard.json(f"{converge} {rules} --seed 4 --precision 7e-2")
    exact = holecard.json(f"odds 10,3 {rules} --backend exact")
    assert result["exact"] == {outcome: exact[outcome] for outcome in ("win", "tie", "loss")}
    assert (result["rules"], result["precision"], result["blocks"]) == (exact["rules"], 0.0007, 9)
    assert [(run["seed"], run["games"][-1]) for run in result["runs"]] == [(4, 900), (5, 900)]
    assert "H17; after the peek; first move: stand" in (tmp_path / "a.svg").read_text()


@pytest.mark.slow
def test_the_verilog_gives_the_models_runs(holecard, converge):
    model = holecard.json(f"{converge} --seed 1")
    assert holecard.json(f"{converge} --seed 1 --backend verilator")["runs"] == model["runs"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--runs 0", "number of runs"),
        ("--runs 101", "from 1 to 100"),
        ("--games 0", "number of games"),
        ("--precision 0", "percentage points"),
        ("--precision 11", "percentage points"),
        ("--precision nan", "percentage points"),
        ("--precision fine", "'fine' is not a number"),
        ("--backend exact", "'exact'"),
        ("--dealer Z", "unknown card"),
        ("--plot no/such/folder.png", "cannot write"),
    ],
)
def test_refusals_come_before_an_engine_is_built(
    holecard, converge, tmp_path, monkeypatch, flags, cause
):
    monkeypatch.setattr(backends, "bus_from", lambda _: pytest.fail("an engine was built"))
    (tmp_path / "a.svg").write_text("an earlier picture")
    assert cause in holecard.refusal(f"{converge} {flags}")
    assert (tmp_path / "a.svg").read_text() == "an earlier picture"
