from collections import Counter

import pytest

from holecard.cli import trace
from holecard.model.engine import plan

QUESTION = "A,2 --dealer 10 --decks 1 --seed 4 --blocks 2 --games 60"


@pytest.mark.parametrize(("core", "lanes"), [("fsm", 1), ("pipelined", 3)])
def test_the_traced_games_are_those_that_odds_counts(holecard, core, lanes):
    question = f"{QUESTION} --core {core}"
    outcomes = Counter(
        holecard.json(f"trace {question} --block {block} --lane {lane} --game {game}")["outcome"]
        for block in range(2)
        for lane in range(lanes)
        for game in range(30 // lanes)
    )
    counts = holecard.json(f"odds {question}")["counts"]
    traced = outcomes["win"], outcomes["tie"], outcomes["dealer blackjack"]
    assert traced == (counts["wins"], counts["ties"], counts["dealer_blackjacks"])


def test_a_game_past_the_first_run_is_played_with_that_runs_seeds(holecard, monkeypatch):
    question = "trace 2,2 --dealer 7 --seed 4 --blocks 1 --block 0"
    second_run = holecard.json(f"{question} --game 1048577")["candidates"]
    monkeypatch.setattr(trace.plan, "seed_words", lambda *_, f=plan.seed_words: f(4, 1, _[2]))
    assert holecard.json(f"{question} --game 2")["candidates"] == second_run


def test_card_by_card(holecard):
    text = holecard.text("trace A,2 --dealer 10 --seed 1 --block 3 --game 7")
    assert "hole card      578     4        6  dealer has hard 14\n" in text
    assert "player         908     -        -  rejected: empty\n" in text
    assert text.endswith("dealer has bust 26\n\nResult: win\n")


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("--block 2 --game 0", "--block must be a whole number from 0 to 1"),
        ("--block 0 --game 30", "--game must be a whole number from 0 to 29"),
        ("--block 0 --lane 1 --game 0", "--lane"),
    ],
)
def test_a_game_that_is_not_played_is_refused(holecard, place, cause):
    assert cause in holecard.refusal(f"trace {QUESTION} {place}")
