"""Tags, bets and index plays."""

from dataclasses import replace

import pytest

from holecard.casino.chart import Play, Row
from holecard.casino.counting.bets import Bets
from holecard.casino.counting.counts import SYSTEMS, TRUE_COUNTS, Count
from holecard.casino.counting.deviations import Deviation, plays_by_count, suited_to
from holecard.casino.files import HI_LO_FILE, read_deviations
from holecard.casino.rules import Rules
from tb.casino.helpers import SIX_DECKS, basic_chart

HIT, STAND, DOUBLE, SPLIT, SURRENDER = (
    Play[name] for name in ("HIT", "STAND", "DOUBLE", "SPLIT", "SURRENDER")
)


@pytest.mark.parametrize("text", ["Hi-Lo", "hilo", "\u22121 +1 1 1 1 1.0 0 0 0 -1"])
def test_hi_lo_by_name_or_by_its_tags(text):
    assert Count(text).tags == Count("hi-lo").tags


@pytest.mark.parametrize(
    "printed", ["1,1,1,1,1,0,0,0,-1,-1", "0,1,1,1,1,0,0,0,-1,0", "1,1,2,2,2,1,0,-1,-2,0"]
)
def test_tags_with_the_ace_last_are_warned_of(printed):
    (warning,) = Count(printed).order_notes()
    meant = Count(warning.split()[-1])
    assert meant.tags[1:] == Count(printed).tags[:-1]
    assert not meant.notes()


@pytest.mark.parametrize(
    ("rules", "left_out"),
    [
        (Rules(surrender="late"), ""),
        (Rules(hole_card=False), "double 10 10, double 10 A, double 11 A"),
        (Rules(surrender="early"), "surrender 14 10, surrender 15 10, surrender 15 A"),
        (Rules(surrender="es10"), "surrender 14 10, surrender 15 10"),
        (Rules(h17=True), "double 11 A, surrender 15 A"),
    ],
)
def test_the_hi_lo_plays_that_other_rules_spoil_are_left_out_with_a_note(rules, left_out):
    plays = read_deviations(HI_LO_FILE).deviations
    kept, notes = suited_to(rules, plays)
    missing = ", ".join(str(play) for play in plays if play not in kept)
    assert missing.replace(" hard", "").replace(" against", "") == left_out
    assert [note.split(": ")[1] for note in notes] == [missing] * bool(missing)
    assert "four decks or more" in suited_to(replace(rules, decks=2), plays)[1][-1]


def test_an_unbalanced_count_is_kept_by_its_running_count_or_gets_a_note():
    assert not [note for name in SYSTEMS for note in Count(name).notes()]
    assert [Count(name).start(6) for name in ("KO", "Red 7", "Hi-Opt II")] == [-20, -12, 0]
    assert "the true count drifts" in Count("-1,1,1,1,1,1,1,0,0,-1").notes()[0]


@pytest.mark.parametrize(
    ("bets", "from_minus_1_to_5"),
    [
        (Bets(), [1, 1, 1, 1, 1, 1, 1]),
        (Bets.spread("1-4"), [1, 1, 1, 2, 3, 4, 4]),
        (Bets.spread("0-8"), [0, 0, 1, 2, 3, 4, 5]),
        (Bets.ramp("4:8, 2:2, +3: 4"), [1, 1, 1, 2, 4, 8, 8]),
        (Bets.ramp("0:0,1:1,3:2.5"), [0, 0, 1, 1, 2.5, 2.5, 2.5]),
    ],
)
def test_bets_by_true_count(bets, from_minus_1_to_5):
    assert [bets.units[TRUE_COUNTS.index(count)] for count in range(-1, 6)] == from_minus_1_to_5


def test_the_shipped_plays_are_the_illustrious_18_and_the_fab_4():
    deviations, insure_at, _ = read_deviations(HI_LO_FILE)
    surrenders = sum(each.move == SURRENDER for each in deviations)
    assert (1 + len(deviations) - surrenders, surrenders, insure_at) == (18, 4, 3)


@pytest.mark.parametrize(
    ("row", "upcard", "plays"),
    [
        (Row("hard", 13), 2, [(-1, STAND), (-2, HIT)]),
        (Row("hard", 16), 10, [(0, SURRENDER | STAND), (-1, SURRENDER | HIT)]),
        (Row("hard", 15), 10, [(4, SURRENDER | STAND), (0, SURRENDER | HIT), (-1, HIT)]),
        (Row("pair", 5), 10, [(4, DOUBLE | HIT), (3, HIT)]),
        (Row("pair", 8), 10, [(0, SPLIT | STAND), (-1, SPLIT | HIT)]),
        (Row("pair", 10), 6, [(4, SPLIT | STAND), (3, STAND)]),
        (Row("hard", 9), 3, [(-1, DOUBLE | HIT), (-2, HIT)]),
    ],
    ids=str,
)
def test_an_index_changes_its_own_move_and_leaves_the_rest_of_the_cell(row, upcard, plays):
    chart = basic_chart()
    chart[Row("hard", 16), 10], chart[Row("hard", 15), 10] = SURRENDER | STAND, SURRENDER | HIT
    hit_9 = Deviation(Row("hard", 9), 3, HIT, -1, below=True)
    deviations = [*read_deviations(HI_LO_FILE).deviations, hit_9]
    assert plays_by_count(chart, deviations, SIX_DECKS, row, upcard) == plays
