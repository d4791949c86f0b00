"""Exact advice against an outside analyser, and against dealing out every order of a small shoe."""

from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from holecard.casino import advise
from holecard.casino.rules import Rules
from holecard.casino.solver.dealer import final_totals
from holecard.casino.solver.splits import Split, split_may_run_out
from holecard.model import InputError
from holecard.model.cards import RANKS, Hand, shoe_points, shoe_without
from holecard.model.hand.exact import dealer_outcomes
from tb.casino.helpers import advice_for

# From Eric Farmer's combinatorial analyser (possibly-wrong/blackjack 7.6), with CDZ- splits.
# Decks, H17, hand, upcard, cards seen; stand, hit, double, split to two hands.
HANDS = [
    (1, False, "10 6", "10", "", -0.542951854, -0.506929243, -1.013858485, None),
    (1, False, "7 7", "10", "", -0.509739351, -0.514818210, -1.034723821, -0.612557507),
    (1, False, "A 7", "A", "", -0.101014602, -0.108385605, -0.357778420, None),
    (1, True, "8 8", "A", "", -0.574417131, -0.520114893, -1.040229785, -0.470285530),
    (1, True, "A 8", "6", "", 0.446964656, 0.233259964, 0.466519928, None),
    (1, False, "10 6", "10", "5 5 4 4", -0.572872367, -0.629359921, -1.258719841, None),
    (1, False, "A A A A 2 2 2", "9", "", 0.853443069, 0.132585546, 0.216312710, None),
    (5, False, "10 3 8", "10", "", 0.962011978, -1.000000000, -2.000000000, None),
    (5, False, "10 2", "3", "10 9 10 7 10 10 A 10", -0.272317082, -0.230167657, -0.460335314, None),
    (5, False, "A 10", "A", "", 1.500000000, 0.144833728, 0.115767054, None),
    (6, False, "10 4 2", "10", "", -0.541189013, -0.541322844, -1.082645689, None),
    (6, True, "A A", "A", "", -0.597555039, -0.064753394, -0.585159291, 0.120987010),
    (6, False, "4 4", "5", "10 10 A 9", -0.163611703, 0.075575519, 0.010162074, 0.091346457),
]
# Decks, H17, hand, upcard, most hands, DAS; split.
SPLITS = [
    (1, False, "7 7", "10", 2, False, -0.625384335),
    (1, False, "7 7", "10", 4, False, -0.636691424),
    (1, False, "7 7", "10", 4, True, -0.622462115),
    (1, True, "8 8", "A", 2, False, -0.482720939),
    (1, True, "8 8", "A", 4, True, -0.464103083),
    (5, False, "2 2", "7", 4, True, 0.008838514),
    (6, False, "8 8", "10", 2, True, -0.483199100),
    (6, False, "8 8", "10", 4, True, -0.474893751),
    (6, False, "10 10", "6", 2, True, 0.566767211),
    (6, False, "10 10", "6", 4, True, 0.449059879),
]


@pytest.mark.parametrize("row", HANDS, ids=str)
def test_every_move_matches_the_outside_analyser(row):
    decks, h17, hand, upcard, seen, stand, hit, double, split = row
    expected = {"stand": stand, "hit": hit}
    if len(hand.split()) == 2:
        expected["double"] = double
    if split is not None:
        expected["split"] = split
    advice = advice_for(hand, upcard, seen, decks=decks, h17=h17, max_hands=2)
    assert advice.ev == pytest.approx(expected, abs=1e-9)
    assert advice.best == max(expected, key=expected.get)


@pytest.mark.parametrize("row", SPLITS, ids=str)
def test_splits_and_resplits_match_the_outside_analyser(row):
    decks, h17, hand, upcard, max_hands, das, split = row
    advice = advice_for(hand, upcard, decks=decks, h17=h17, max_hands=max_hands, das=das)
    assert advice.ev["split"] == pytest.approx(split, abs=1e-9)


@pytest.mark.parametrize("h17", [False, True])
@pytest.mark.parametrize("upcard", RANKS)
def test_the_dealers_totals_match_the_models_solver(upcard, h17):
    shoes = [shoe_without(1, (upcard,)), (0, 9, 0, 1, 2, 0, 3, 0, 1, 5), (30, 1, 1, *[0] * 6, 2)]
    expected = [dealer_outcomes(upcard, shoe, h17)[:6] for shoe in shoes]
    totals = final_totals(upcard, h17, np.array(shoes, float).T)
    assert totals == pytest.approx(np.transpose(expected), abs=1e-13)


def split_by_dealing(pair, upcard, shoe, rules):
    """Follows every order of the cards, hole card and all. Only the choices are the solver's."""
    split = Split(pair, [upcard], np.array(shoe, float)[:, None], rules)
    stands, doubles = split.best_play()
    most_hands = rules.max_hands if pair > 1 or rules.resplit_aces else 2

    def draws(shoe):
        assert sum(shoe), "the shoe ran out"
        for rank, count in zip(RANKS, shoe, strict=True):
            if count:
                yield rank, count / sum(shoe), (*shoe[: rank - 1], count - 1, *shoe[rank:])

    @cache
    def dealers_turn(dealer, done, shoe):
        if dealer.total < 17 + (rules.h17 and dealer.soft):
            return sum(p * dealers_turn(dealer.plus(c), done, left) for c, p, left in draws(shoe))
        beat = 0 if dealer.bust else dealer.total
        return sum(stake * np.sign(total - beat) for total, stake in done)

    def finish(hand, stake, hole, done, hands, shoe):
        done = tuple(sorted([*done, (-1 if hand.bust else hand.total, stake)]))
        if len(done) < hands:
            return second_card(hole, done, hands, shoe)
        dealer = Hand.of([upcard, hole])
        return -sum(s for _, s in done) if dealer.total == 21 else dealers_turn(dealer, done, shoe)

    def play_on(hand, row, *rest, shoe):
        if hand.bust or stands[row, 0]:
            return finish(hand, 1, *rest, shoe)
        return sum(
            p * play_on(hand.plus(c), split.tree.next[row, c - 1], *rest, shoe=left)
            for c, p, left in draws(shoe)
        )

    @cache
    def second_card(hole, done, hands, shoe):
        worth, rest = 0, (hole, done, hands)
        for card, chance, left in draws(shoe):
            hand = Hand.of([pair, card])
            if card == pair and hands < most_hands:
                value = second_card(hole, done, hands + 1, left)
            elif pair == 1 and not rules.hit_split_aces:
                value = finish(hand, 1, *rest, left)
            elif rules.das and doubles[card - 1, 0]:
                value = sum(p * finish(hand.plus(c), 2, *rest, s) for c, p, s in draws(left))
            else:
                value = play_on(hand, split.two_cards[card - 1], *rest, shoe=left)
            worth += chance * value
        return worth

    deals = [deal for deal in draws(shoe) if not rules.hole_card or {upcard, deal[0]} != {1, 10}]
    total = sum(p * second_card(hole, (), 2, left) for hole, p, left in deals)
    return total / sum(p for _, p, _ in deals)


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data())
def test_the_thinnest_shoe_with_a_split_figure_deals_out_to_that_figure(data):
    pair, upcard, other = data.draw(st.tuples(*[st.sampled_from(RANKS)] * 3))
    flags = dict.fromkeys(["h17", "das", "hole_card", "hit_split_aces"], st.booleans())
    rules = data.draw(st.builds(Rules, max_hands=st.integers(2, 4), **flags))
    ranks = st.sampled_from([pair, other, data.draw(st.integers(7, 10)), 9])
    cards = [9]
    while split_may_run_out(pair, upcard, shoe := tuple(map(cards.count, RANKS)), rules):
        cards.append(data.draw(ranks) if len(cards) < 14 else 9)
    assume(shoe_points(shoe) > 41)
    expected = split_by_dealing(pair, upcard, shoe, rules)
    assert advise((pair, pair), upcard, rules, shoe=shoe).ev["split"] == pytest.approx(
        expected, abs=1e-9
    )


@pytest.mark.parametrize(("upcard", "fours", "sevens", "max_hands"), [(9, 1, 5, 4), (4, 0, 12, 8)])
def test_a_shoe_that_runs_out_gets_no_split_figure(upcard, fours, sevens, max_hands):
    shoe, rules = (0, 0, 0, fours, 0, 0, sevens, 0, 0, 0), Rules(max_hands=max_hands)
    with pytest.raises(AssertionError, match="the shoe ran out"):
        split_by_dealing(7, upcard, shoe, rules)
    advice = advise((7, 7), upcard, rules, shoe=shoe)
    assert advice.split_may_run_out
    assert list(advice.ev) == ["stand", "hit", "double"]


@pytest.mark.parametrize("hole_card", [True, False])
@pytest.mark.parametrize("most_hands", [3, 4, 6])
@pytest.mark.parametrize("upcard", [1, 6, 10])
def test_resplitting_matches_dealing_out_every_order(upcard, most_hands, hole_card):
    shoe = (5, 0, 0, 0, 0, 3, 0, 0, 3, 7)
    rules = Rules(max_hands=most_hands, resplit_aces=True, hole_card=hole_card)
    expected = split_by_dealing(1, upcard, shoe, rules)
    assert advise((1, 1), upcard, rules, shoe=shoe).ev["split"] == pytest.approx(
        expected, abs=1e-12
    )


@pytest.mark.parametrize(
    ("hand", "rules", "moves"),
    [
        ("8,8", {"surrender": "late"}, "stand hit double split surrender"),
        ("8,8", {"max_hands": 1, "double": "none"}, "stand hit"),
        ("5,4", {"double": "9-11"}, "stand hit double"),
        ("5,4", {"double": "10-11"}, "stand hit"),
        ("A,8", {"double": "9-11"}, "stand hit"),
        ("5,4,2", {"surrender": "early"}, "stand hit"),
    ],
)
def test_only_legal_moves_are_listed(hand, rules, moves):
    assert list(advice_for(hand, "10", **rules).ev) == moves.split()


def test_early_surrender_is_weighed_before_the_peek():
    early, late = (advice_for("4,3", "A", surrender=kind) for kind in ("early", "late"))
    chance = 80 / 257
    assert (early.best, late.best) == ("surrender", "hit")
    assert early.ev["surrender"] == late.ev["surrender"] == -0.5
    assert early.dealer_blackjack == pytest.approx(chance)
    assert early.ev["hit"] == pytest.approx((1 - chance) * late.ev["hit"] - chance)


def test_without_a_hole_card_a_blackjack_takes_a_doubled_bet_and_a_late_surrender():
    peeked = advice_for("6,5", "A")
    advice = advice_for("6,5", "A", hole_card=False, surrender="late")
    chance = 80 / 257
    assert advice.ev["double"] == pytest.approx((1 - chance) * peeked.ev["double"] - 2 * chance)
    assert advice.ev["surrender"] == pytest.approx(-0.5 - chance / 2)


def test_a_natural_is_paid_as_the_rules_say_and_may_push_before_the_peek():
    assert advice_for("A,K", "A", blackjack_pays=1.2).ev["stand"] == 1.2
    assert advice_for("A,K", "A", hole_card=False).ev["stand"] == pytest.approx(1.5 * 178 / 257)


def test_a_thin_shoe_is_flagged_or_refused():
    rules = Rules()
    assert advise((8, 8), 6, rules, shoe=(0, 0, 0, 0, 1, 0, 0, 1, 0, 3)).split_may_run_out
    assert not advice_for("8,8", "6", decks=1).split_may_run_out
    with pytest.raises(InputError, match="too thin"):
        advise((8, 8), 6, rules, shoe=(1, 1, *[0] * 8))
    with pytest.raises(InputError, match="every card in the shoe gives the dealer a blackjack"):
        advise((8, 8), 1, rules, shoe=(*[0] * 9, 9))


def test_es10_is_early_surrender_against_a_ten_and_none_against_an_ace():
    assert (
        advice_for("10,4", "10", surrender="es10").ev
        == advice_for("10,4", "10", surrender="early").ev
    )
    assert advice_for("10,6", "A", surrender="es10").ev == advice_for("10,6", "A").ev


def test_insurance_is_valued_where_it_is_offered():
    assert advice_for("9,8", "A", decks=1).insurance == pytest.approx((2 * 16 - 33) / 49)
    assert advice_for("9,8", "A", "2 3", decks=1).insurance == pytest.approx((2 * 16 - 31) / 47)
    assert "+0.021277 a unit staked: take it" in str(advice_for("9,8", "A", "2 3", decks=1))
    assert advice_for("9,8", "10").insurance is advice_for("9,4,4", "A").insurance is None
