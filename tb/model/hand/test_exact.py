"""The figures here are output of Eric Farmer's analyser (possibly-wrong/blackjack 7.6)."""

import pytest

from holecard.model import Query, exact_odds
from holecard.model.cards import shoe_without
from holecard.model.hand.exact import dealer_outcomes

# decks, H17, hand, upcard, other cards seen, EV of standing, EV of doubling
HANDS = [
    (1, False, "10 6", "10", "", -0.542951854, -1.013858485),
    (1, False, "7 7", "10", "", -0.509739351, -1.034723821),
    (1, False, "A 7", "A", "", -0.101014602, -0.357778420),
    (1, False, "6 5", "A", "", -0.634013096, 0.240259127),
    (1, True, "8 8", "A", "", -0.574417131, -1.040229785),
    (1, True, "A 8", "6", "", 0.446964656, 0.466519928),
    (1, False, "10 6", "10", "5 5 4 4", -0.572872367, -1.258719841),
    (1, False, "10 3", "10", "A A A A", -0.529735897, -0.787025374),
    (1, False, "A A A A 2 2 2", "9", "", 0.853443069, 0.216312710),
    (5, False, "10 3", "4", "", -0.208359077, -0.541978654),
    (5, False, "10 3 8", "10", "", 0.962011978, -2.000000000),
    (5, False, "A 6", "3", "", -0.112610107, 0.058586286),
    (5, False, "9 2", "10", "", -0.539689244, 0.172752212),
    (5, True, "9 9", "9", "", -0.185654781, -1.224698274),
    (5, False, "10 2", "3", "10 9 10 7 10 10 A 10", -0.272317082, -0.460335314),
    (5, False, "A 10", "A", "", 1.500000000, 0.115767054),
    (6, False, "10 6", "10", "", -0.540954439, -1.069351125),
    (6, False, "10 4 2", "10", "", -0.541189013, -1.082645689),
    (6, False, "6 5", "A", "", -0.661882841, 0.129709878),
    (6, False, "A 7", "2", "", 0.124000760, 0.120980036),
    (6, False, "A 7", "9", "", -0.182639937, -0.284824930),
    (6, True, "A A", "A", "", -0.597555039, -0.585159291),
    (6, True, "10 7", "A", "", -0.513757577, -1.157880683),
    (6, False, "3 2", "5", "", -0.157535499, -0.315070998),
    (6, False, "4 4", "5", "10 10 A 9", -0.163611703, 0.010162074),
]

# (decks, H17, after the peek, upcard): 17, 18, 19, 20, 21, bust, blackjack
DEALER = {
    (1, False, False, 1): [
        0.126127605,
        0.131003055,
        0.129486205,
        0.131553331,
        0.051564647,
        0.116539667,
        0.313725490,
    ],
    (1, False, True, 1): [
        0.183785938,
        0.190890166,
        0.188679899,
        0.191691996,
        0.075137057,
        0.169814943,
        0.000000000,
    ],
    (1, True, False, 6): [
        0.116106400,
        0.113809687,
        0.116055558,
        0.109615307,
        0.106657164,
        0.437755884,
        0.000000000,
    ],
    (2, False, True, 10): [
        0.122412179,
        0.121600326,
        0.122524217,
        0.363869558,
        0.038449333,
        0.231144388,
        0.000000000,
    ],
    (5, False, False, 7): [
        0.369335872,
        0.137957569,
        0.078387733,
        0.078692330,
        0.073767720,
        0.261858777,
        0.000000000,
    ],
    (6, True, True, 1): [
        0.082842385,
        0.206593307,
        0.206757203,
        0.207262295,
        0.095264120,
        0.201280691,
        0.000000000,
    ],
    (8, True, False, 2): [
        0.130086582,
        0.136119700,
        0.131529168,
        0.125662763,
        0.119924421,
        0.356677366,
        0.000000000,
    ],
}


@pytest.mark.parametrize(("decks", "h17", "hand", "upcard", "seen", "stand", "double"), HANDS)
def test_stand_and_double(decks, h17, hand, upcard, seen, stand, double):
    for action, ev in ("stand", stand), ("double", double):
        query = Query.parse(hand, upcard, decks=decks, seen=seen, h17=h17, action=action)
        assert exact_odds(query).ev == pytest.approx(ev, abs=1e-8)


@pytest.mark.parametrize(("decks", "h17", "peeked", "upcard"), DEALER)
def test_dealer(decks, h17, peeked, upcard):
    *totals, blackjack = chances = dealer_outcomes(upcard, shoe_without(decks, (upcard,)), h17)
    if peeked:
        chances = [chance / (1 - blackjack) for chance in totals] + [0]
    assert chances == pytest.approx(DEALER[decks, h17, peeked, upcard], abs=1e-8)


def test_a_natural_before_the_peek_pushes_only_against_a_blackjack():
    odds = exact_odds(Query.parse("A,K", "A", decks=1, peek=False))
    assert (odds.win, odds.tie, odds.loss) == pytest.approx((34 / 49, 15 / 49, 0))
    assert odds.ev == pytest.approx(1.5 * 34 / 49)


def test_a_blackjack_takes_only_the_first_bet_of_a_double():
    after, before = (
        exact_odds(Query.parse("6,5", "A", decks=1, action="double", peek=peek)).ev
        for peek in (True, False)
    )
    assert before == pytest.approx(33 / 49 * after - 16 / 49)


def test_the_peek_makes_a_ten_likelier_as_the_next_card():
    # The hole card is one of the 33 other cards, which leaves all 16 tens among 48.
    assert exact_odds(Query.parse("6,5", "A", decks=1)).next_card["10"] == pytest.approx(16 / 48)
