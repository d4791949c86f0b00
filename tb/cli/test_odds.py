import re
import subprocess
import sys
from itertools import count

import pytest

from holecard.cli import streams
from holecard.model.hand.counts import EVENTS


def test_for_people(holecard):
    text = holecard.text("odds 10,3 --dealer 7 --seed 1")
    assert re.search(r"Win +33\.00% +95% interval 32\.98% to 33\.03%", text)
    assert re.search(r"Tie +7\.09% +95% interval .*\nLoss +59\.91% +95% interval", text)
    assert re.search(r"Next card +10: 30\.73%( +\w: 7\.\d\d%){4}\n", text)
    for fact in "stands on soft 17", "257 unseen cards", "12,000,000 games", "seed 1":
        assert fact in text


def test_a_player_who_stands_has_no_next_card(holecard):
    text = holecard.text("odds 10,3,8 --dealer 7 --backend exact")
    assert re.search(r"Win +92\.60%\nTie +7\.40%\nLoss +0\.00%", text)
    assert "none: the player stands" in text


def test_json(holecard):
    odds = holecard.json("odds A 7 --dealer k --games 6k --seed 5")
    counts = odds["counts"]
    played = odds["games"] - counts["dealer_blackjacks"]
    assert set(counts) == {*EVENTS, "cards"} - {"games"}
    assert (odds["games"], odds["seed"], sum(counts["cards"])) == (6000, 5, played)
    assert (odds["win"], odds["tie"]) == (counts["wins"] / played, counts["ties"] / played)
    assert odds["ev"] == pytest.approx(odds["win"] - odds["loss"])
    assert list(odds["next_card"]) == ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"]
    assert all(odds["ci95"][key][0] < odds[key] < odds["ci95"][key][1] for key in ("win", "tie"))
    assert "clocks" not in odds

    before = holecard.json("odds A 7 --dealer k --games 6k --seed 5 --no-peek")
    assert (before["counts"], before["win"]) == (counts, counts["wins"] / 6000)
    assert not {"games", "seed", "ci95"} & set(holecard.json("odds 9,9 --dealer 2 --backend exact"))


def test_the_shoe_can_be_given_either_way(holecard):
    seen = holecard.json("odds 10,6 --dealer 10 --decks 1 --seen 5 5 --seen 4,4 --backend exact")
    given = holecard.json("odds 10,6 --dealer 10 --shoe 4,4,4,2,2,3,4,4,4,14 --backend exact")
    assert seen == given


@pytest.mark.parametrize("games", ["12000", "12,000", "12k", "0.012M", "1.2e4", "12_000"])
def test_ways_to_write_a_count(holecard, games):
    assert holecard.json(f"odds 10,3 --dealer 7 --games {games}")["games"] == 12_000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("10,X --dealer 7", "unknown card 'X'"),
        ("10,12 --dealer 7", "unknown card '12'"),
        ("10,S --dealer 7", "unknown card 'S'"),
        ("10,3 --dealer 7,8", "one card"),
        ("10,3", "--dealer"),
        ("16 --dealer 7", "write 16 as 10,6"),
        ("11 --dealer 7", "11 as 6,5"),
        ("K --dealer 7", "two cards or more"),
        ("'' --dealer 7", "two cards or more"),
        ("10,9,5 --dealer 7", "bust, at 24"),
        ("A,A,A --dealer A --seen A --decks 1", "5 aces .* 1 deck has only 4"),
        ("10,3 --dealer 7 --decks 0", "decks .* 1 to 8"),
        ("10,3 --dealer 7 --decks 9", "decks .* 1 to 8"),
        ("10,3 --dealer 7 --games 0", "games .* 1 to 100,000,000,000"),
        ("10,3 --dealer 7 --games -5", "games .* 1 to"),
        ("10,3 --dealer 7 --games 1e30", "games .* 1 to"),
        ("10,3 --dealer 7 --games 1e999999999", "not a whole number"),
        ("10,3 --dealer 7 --games 1,5M", "not a whole number"),
        ("10,3 --dealer 7 --games 6.000", "not a whole number"),
        ("10,3 --dealer 7 --games 0 --backend exact", "games"),
        ("10,3 --dealer 7 --seed -1", "seed"),
        ("10,3 --dealer 7 --shoe 0,0,0,0,0,0,0,0,0,2", "too thin"),
        ("10,3 --dealer 7 --shoe 4,4,4", "ten counts"),
        ("10,3 --dealer 7 --shoe 4,4,4,4,4,4,4,4,4,x", "whole numbers"),
        ("10,3 --dealer 7 --shoe 40,40,40,40,40,40,40,40,40,160", "limit is 416"),
        ("10,3 --dealer 7 --shoe 4,4,4,4,4,4,4,4,4,16 --seen 5", "leave out"),
        ("10,3 --dealer A --shoe 0,0,0,0,0,0,0,0,0,16", "--no-peek"),
        ("10,3 --dealer 7 --stand-hard 22", "hard total .* 1 to 21"),
        ("10,3 --dealer 7 --stand-soft 0", "soft total .* 1 to 21"),
        ("10,3 --dealer 7 --action split", "split"),
        ("10,3 --dealer 7 --blocks 626", "blocks .* 1 to 625"),
        ("10,3 --dealer 7 --lanes 2", "one lane"),
        ("10,3 --dealer 7 --core pipelined --lanes 4", "lanes .* 1 to 3"),
    ],
)
def test_bad_input(holecard, arguments, cause):
    assert re.search(cause, holecard.refusal(f"odds {arguments}"))


def test_a_long_run_shows_progress_beside_clean_json(holecard, monkeypatch):
    monkeypatch.setattr(streams.time, "monotonic", count(step=10).__next__)
    status, out, err = holecard.run("odds 10,3 --dealer 7 --blocks 1 --games 3M --json")
    assert (status, out[0], out.count("\n")) == (0, "{", 1)
    assert re.findall(r"\[#+\.+\] +(\d+)% of 3,000,000 games", err) == ["35", "70"]


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games():
    program = """if True:
        import re
        from holecard.cli.main import main
        main("odds 10,3 --dealer 7 --games 200M".split())
        print(re.search(r"VmHWM:\\s*(\\d+) kB", open("/proc/self/status").read())[1])
    """
    peak_kb = int(subprocess.check_output([sys.executable, "-c", program]).split()[-1])
    assert peak_kb < 400_000


@pytest.mark.long
@pytest.mark.parametrize(("core", "games_a_clock"), [("fsm", 4), ("pipelined", 65)])
def test_verilator_equals_the_model_at_full_size(holecard, core, games_a_clock):
    model, rtl = (
        holecard.json(f"odds 10,3 --dealer 7 --seed 1 --core {core} --backend {backend}")
        for backend in ("model", "verilator")
    )
    assert rtl["counts"] == model["counts"]
    assert 12_000_000 <= rtl["games"] < 12_000_000 + rtl["blocks"] * rtl["lanes"]
    assert games_a_clock < rtl["games"] / rtl["clocks"] < rtl["blocks"] * rtl["lanes"]
