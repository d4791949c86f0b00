"""The public functions take NumPy's values as Python's own, and no value for another."""

import dataclasses
import json

import numpy as np
import pytest

from holecard import studies
from holecard.hps import BoardBus, Driver, ModelBus
from holecard.model import Action, Geometry, InputError, Query

DECK = (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)


@pytest.mark.parametrize(
    ("hand", "dealer", "seen"),
    [
        ([10, 1], 7, 5),
        (("K♠", "a"), ["7"], [5]),
        ([np.int8(10), 11], np.uint64(7), np.int64(5)),
        (np.array([10, 1]), np.array([7]), np.array(["5"])),
        (iter(["T", 1]), "7", iter([5])),
    ],
)
def test_cards_may_be_numbers_and_lists(hand, dealer, seen):
    assert Query.parse(hand, dealer, seen=seen) == Query.parse("10,A", "7", seen="5")


def test_a_query_holds_pythons_own_values():
    small = np.uint8
    options = {"h17": np.True_, "peek": 0, "action": Action.HIT, "stand_soft": small(19)}
    parsed = Query.parse("10,8", "A", shoe=np.array(DECK, small) * small(8), **options)
    made = Query([small(10), 8], small(1), [small(8 * count) for count in DECK], **options)
    due = Query((10, 8), 1, tuple(8 * count for count in DECK), True, False, Action.HIT, None, 19)
    assert repr(parsed) == repr(made) == repr(due)
    assert Query.parse("10,8", "A", decks=np.int8(8), seen=None).shoe[9] == 127


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"h17": "no"}, "h17 must be True or False, not 'no'"),
        ({"h17": np.array([0, 1])}, "h17 must be"),
        ({"peek": None}, "peek must be"),
        ({"peek": "False"}, "peek must be"),
        ({"hand": 16}, "not a total"),
        ({"hand": None}, "must be a list"),
        ({"hand": b"\n\x08"}, "must be a list"),
        ({"hand": [10, 13]}, "unknown card '13'"),
        ({"hand": [10, 7.5]}, "unknown card '7.5'"),
        ({"hand": [10, True]}, "unknown card 'True'"),
        ({"dealer": True}, "must be a list"),
        ({"dealer": [7, 8]}, "one card"),
        ({"seen": {5: 3}}, "must be a list"),
        ({"seen": {5, 6}}, "must be a list"),
        ({"shoe": dict(enumerate(DECK, 1))}, "must be a list"),
        ({"shoe": 6}, "must be a list"),
        ({"decks": True}, "number of decks"),
        ({"decks": np.float64(2.5)}, "number of decks"),
        ({"action": 1}, "unknown action"),
        ({"stand_hard": "17"}, "hard total"),
    ],
)
def test_a_query_takes_no_value_for_another(wrong, cause):
    with pytest.raises(InputError, match=cause):
        Query.parse(**{"hand": "10,8", "dealer": "A", **wrong})


def test_the_driver_takes_numpy_integers():
    def odds(whole):
        driver = Driver(ModelBus(Geometry.of("pipelined", whole(100), whole(3))))
        return json.dumps(
            dataclasses.asdict(driver.odds(Query.parse("9,3", 7), whole(250), whole(1)))
        )

    assert odds(np.uint8) == odds(int)


@pytest.mark.parametrize(
    "study",
    [
        lambda whole: studies.bust_rate(whole(200), whole(17), whole(1) == 1, seed=whole(1)),
        lambda whole: studies.score([whole(1), whole(13)]),
        lambda whole: studies.run_simulation("copy", *map(whole, (2, 8, 20, 20)), seed=whole(1)),
        lambda whole: studies.run_convergence(
            Query.parse("9,3", 7), whole(200), whole(1), seed=whole(1)
        ),
    ],
)
def test_the_studies_take_numpy_integers(study):
    assert repr(study(np.uint8)) == repr(study(int))


@pytest.mark.parametrize(
    "call",
    [
        lambda: studies.run_simulation("copy", num_trials=1, show_plot="no"),
        lambda: studies.run_simulation("copy", initial_bet=True, num_trials=1),
        lambda: studies.score({10: 2}),
        lambda: studies.CardDecks(top={10, 5}),
        lambda: studies.Band.of(Query.parse("9,3", "7")).half_width("win", True),
        lambda: studies.Band.of(Query.parse("9,3", "7")).games_needed("win", "0.1%"),
        lambda: BoardBus(base=False, device="/dev/null/memory"),
    ],
)
def test_nothing_else_takes_a_value_for_another(call):
    with pytest.raises(InputError):
        call()
