"""One hand: the deal, the strategies, the payouts and the shoe."""

import math
import random
from collections import Counter

import pytest

from holecard.studies import BlackJackHand, CardDecks, play_hand


def stacked(player, dealer, *then):
    return CardDecks(1, top=[player[0], dealer[0], player[1], dealer[1], *then])


def test_the_deal_alternates_and_the_cards_are_copies():
    hand = BlackJackHand(CardDecks(1, top=[2, 1, 13, 5]))
    hand.get_player_cards().clear()
    assert (hand.get_player_cards(), hand.get_dealer_cards()) == ([2, 10], [1, 5])
    assert hand.best_value([hand.get_dealer_upcard()]) == 11


@pytest.mark.parametrize(
    ("strategy", "player", "dealer", "move"),
    [
        ("dealer_copy", (10, 6), (6, 10), "hit"),
        ("dealer_copy", (1, 6), (10, 10), "stand"),
        ("cheating", (10, 9), (10, 10), "hit"),
        ("cheating", (2, 3), (3, 2), "stand"),
        ("cheating", (10, 6), (1, 6), "hit"),
        ("simple", (10, 2), (2, 10), "stand"),
        ("simple", (1, 5), (6, 10), "stand"),
        ("simple", (6, 5), (6, 10), "hit"),
        ("simple", (10, 6), (7, 6), "hit"),
        ("simple", (10, 6), (1, 6), "hit"),
        ("simple", (10, 7), (1, 6), "stand"),
        ("doubledown", (6, 5), (1, 6), "doubledown"),
        ("doubledown", (6, 4), (6, 6), "hit"),
        ("doubledown", (6, 6), (6, 6), "stand"),
    ],
)
def test_strategies(strategy, player, dealer, move):
    assert getattr(BlackJackHand(stacked(player, dealer)), f"{strategy}_strategy")() == move


@pytest.mark.parametrize(("total", "chance"), [(12, 1), (13, 0.5), (15, 0.5), (16, 0)])
def test_the_random_strategy_tosses_a_fair_coin_to_within_four_standard_errors(total, chance):
    random.seed(total)
    hand, tosses = BlackJackHand(stacked((10, total - 10), (7, 7))), 4000
    share = sum(hand.random_strategy() == hand.hit for _ in range(tosses)) / tosses
    assert abs(share - chance) <= 4 * math.sqrt(chance * (1 - chance) / tosses)


@pytest.mark.parametrize(
    ("player", "dealer", "drawn", "money"),
    [
        pytest.param((1, 13), (7, 7), (), (2, 5), id="a natural"),
        pytest.param((1, 13), (1, 12), (), (2, 2), id="two naturals"),
        pytest.param((6, 5), (10, 1), (), (2, 0), id="the dealer's natural, before a double"),
        pytest.param((10, 9), (10, 8), (), (2, 4), id="higher"),
        pytest.param((10, 7), (10, 8), (), (2, 0), id="lower"),
        pytest.param((10, 7), (1, 6), (), (2, 2), id="a push with the dealer's soft 17"),
        pytest.param((10, 2), (6, 10), (10,), (2, 4), id="the dealer busts"),
        pytest.param((10, 6), (10, 6), (10,), (2, 0), id="the player busts first"),
        pytest.param((10, 6), (10, 10), (5,), (2, 4), id="21 from three cards"),
        pytest.param((6, 5), (10, 10), (2,), (4, 0), id="a double takes one card"),
        pytest.param((2, 3), (10, 10), (6, 10), (4, 8), id="a double after a hit"),
        pytest.param((6, 5), (10, 10), (9,), (4, 4), id="a doubled push"),
    ],
)
def test_payouts_and_the_cards_used(player, dealer, drawn, money):
    deck = stacked(player, dealer, *drawn, 4, 8)
    assert play_hand(deck, BlackJackHand.doubledown_strategy, 2) == money
    assert [deck.deal_card(), deck.deal_card()] == [4, 8]


def test_the_turns_can_be_played_one_by_one():
    hand = BlackJackHand(stacked((2, 3), (2, 4), 10, 9, 1, 5), 3)
    hand.play_player_turn(lambda hand: hand.hit)
    hand.play_dealer_turn()
    assert (str(hand), hand.get_bet()) == ("2,3,10,9 against 2,4,A", 3)


def test_a_strategy_that_returns_no_move_is_told_so():
    with pytest.raises(ValueError, match="for 10,2 against 7,7 it returned None"):
        play_hand(stacked((10, 2), (7, 7)), lambda hand: None)


def test_an_empty_shoe_shuffles_the_discards_but_not_the_table():
    random.seed(1)
    deck = CardDecks(1)
    discards = [deck.deal_card() for _ in range(45)]
    deck.clear_table()
    table = [deck.deal_card() for _ in range(52)]
    assert Counter(table) == {**dict.fromkeys(range(1, 10), 4), 10: 16}
    assert sorted(table[7:]) == sorted(discards)
    assert table[7:] not in (discards, discards[::-1])
    with pytest.raises(ValueError, match="every card is on the table"):
        deck.deal_card()


def test_a_stack_cannot_invent_cards():
    with pytest.raises(ValueError, match="more cards of rank 1"):
        CardDecks(1, top=[1] * 5)
