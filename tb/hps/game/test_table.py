import math
import random
from collections import Counter

import pytest

from holecard.hps.game import words
from holecard.hps.game.table import BEHIND_CUT_CARD, Shoe, Table, parse_stack
from holecard.model import Action, InputError
from holecard.model.cards import Card
from tb.hps.game.rounds import dealt, make_moves, settled


@pytest.mark.parametrize(
    ("stack", "moves", "bet", "result", "cents", "dealers_cards"),
    [
        ("Q,7,3,3,8,7", "hs", 100, "win", 10_000, 3),  # the report's own round
        ("A,7,K,7,7", "", 10, "blackjack", 1_500, 2),
        ("A,7,K,7", "", 3, "blackjack", 450, 2),
        ("A,7,K,7", "", 999, "blackjack", 149_850, 2),
        ("A,A,K,Q", "", 10, "push", 0, 2),
        ("10,K,10,A", "", 10, "loss", -1_000, 2),
        ("5,A,6,K", "", 10, "loss", -1_000, 2),
        ("7,10,7,10,7", "hs", 10, "win", 1_000, 2),  # 21 in three cards is no natural
        ("7,7,7,7,7,7", "hs", 10, "push", 0, 3),
        ("10,6,6,10,K", "h", 10, "bust", -1_000, 2),
        ("10,6,2,10,K", "s", 10, "win", 1_000, 3),
        ("10,6,8,A,4", "s", 10, "win", 1_000, 2),  # the dealer stands on soft 17
        ("6,6,5,10,10,2", "d", 500, "win", 100_000, 3),
        ("6,10,5,10,2", "d", 10, "loss", -2_000, 2),
        ("6,10,5,10,9", "d", 10, "push", 0, 2),
        ("10,6,6,10,K", "d", 10, "bust", -2_000, 2),
    ],
)
def test_a_round_settles(stack, moves, bet, result, cents, dealers_cards):
    table = settled(stack, moves, [bet])
    (seat,) = table.seats
    assert (seat.result.value, seat.balance - 100_000) == (result, cents)
    assert len(table.dealer.cards) == dealers_cards


def test_a_natural_beats_the_dealers_three_sevens_and_a_bust_loses_to_a_bust():
    table = settled("A,10,7,K,10,7,7", "s", [10, 10])
    assert (table.dealer.hand.total, [seat.net for seat in table.seats]) == (21, [1_500, -1_000])
    table = settled("10,10,6,6,2,10,K,K", "hs", [10, 10])
    assert (table.dealer.hand.total, [seat.net for seat in table.seats]) == (26, [-1_000, 1_000])


@pytest.mark.parametrize(("stack", "total"), [("A,9,A,9,A,6", "soft 19"), ("5,9,A,9,A,5", "12")])
def test_aces_count_one_or_eleven(stack, total):
    assert words.total(make_moves(dealt(stack), "hh").seats[0]) == total


@pytest.mark.parametrize(
    ("moves", "bet", "move", "reason"),
    [("h", 10, "d", "first two"), ("", 501, "d", r"stakes \$1,002"), ("hh", 10, "h", "have 21")],
)
def test_an_illegal_move_takes_no_card(moves, bet, move, reason):
    table = make_moves(dealt("2,9,3,9,6,10", [bet]), moves)
    with pytest.raises(InputError, match=reason):
        make_moves(table, move)
    assert (len(table.shoe), table.seats[0].stake) == (256 - len(moves), 100 * bet)


def score(cards):
    values = [11 if c.face == "A" else 10 if c.face in "JQK" else int(c.face) for c in cards]
    while sum(values) > 21 and 11 in values:
        values[values.index(11)] = 1
    return 22 if sum(values) == 21 and len(cards) == 2 else sum(values) * (sum(values) <= 21)


def owed(seat, dealer):
    """The payout, worked out a second way. A bust scores 0 and a natural 22."""
    mine, theirs = score(seat.cards), score(dealer.cards)
    stake = seat.bet * (1 + (Action.DOUBLE in seat.moves))
    if mine > theirs:
        return stake * 3 // 2 if mine == 22 else stake
    return 0 if mine == theirs != 0 else -stake


@pytest.mark.slow
def test_over_thousands_of_rounds_money_is_conserved_and_no_card_is_dealt_twice():
    chance, table = random.Random(4), Table(Shoe(4))
    table.seat_players(4)
    out, results, house, shuffles, sat_out = Counter(), Counter(), 0, 0, 0
    for _ in range(4_000):
        if table.all_broke:
            table.seat_players(chance.randint(1, 4))
            house = 0
        table.clear()
        if table.shoe.cut_card_out:
            table.shuffle()
            out, shuffles = Counter(), shuffles + 1
        for seat in table.seats:
            sat_out += seat.sits_out
            if not seat.sits_out:
                seat.place(100 * chance.randint(3, min(99, seat.balance // 100)))
        list(table.deal())
        for seat in table.playing:
            while not (seat.finished or table.peek_finds_blackjack()):
                assert sum(table.query(seat).shoe) == len(table.shoe) + 1
                table.play(seat, chance.choice(seat.legal_moves))
        list(table.play_dealer())
        table.settle()

        house -= sum(owed(seat, table.dealer) for seat in table.playing)
        assert house + sum(seat.balance for seat in table.seats) == 100_000 * len(table.seats)
        assert min(seat.balance for seat in table.seats) >= 0
        out.update(card for holder in (table.dealer, *table.seats) for card in holder.cards)
        assert max(out.values()) <= 5
        assert out.total() + len(table.shoe) == 260
        results.update(seat.result for seat in table.playing)
    assert (len(results), shuffles > 100, sat_out > 100) == (5, True, True)


def test_the_poorest_shoe_in_front_of_the_cut_card_outlasts_the_greediest_round():
    lowest_first = [face for face in "A23456789TJQK" for _ in range(20)]
    table = Table(Shoe(1, parse_stack(" ".join(reversed(lowest_first)))))
    while len(table.shoe) > BEHIND_CUT_CARD + 1:
        table.shoe.draw()
    assert not table.shoe.cut_card_out
    points = sum(table.shoe.draw().rank for _ in range(len(table.shoe)))
    most_for_a_player, most_for_the_dealer = 20 + 10, 16 + 10
    assert points > 4 * most_for_a_player + most_for_the_dealer


def test_the_odds_count_every_card_seen_since_the_shuffle():
    table = settled("5,5,5,5,5,5", "s")

    def fives_unseen_in_the_next_round(*between):
        table.clear()
        for step in between:
            step()
        table.seats[0].place(300)
        list(table.deal())
        on_table = [card.rank for card in table.seats[0].cards + table.dealer.cards]
        return table.query(table.seats[0]).shoe[4] + on_table.count(5)

    assert fives_unseen_in_the_next_round() == 14
    assert fives_unseen_in_the_next_round(table.shuffle) == 20


def test_a_stack_keeps_faces_and_suits_while_they_last_and_the_shoe_stays_five_decks():
    shoe = Shoe(1, parse_stack("kh, 11♣ t♦️ " + "AS " * 6))
    cards = [shoe.draw() for _ in range(260)]
    assert cards[:8] == [("K", "H"), ("A", "C"), ("10", "D"), *[("A", "S")] * 5]
    assert cards[8].face == "A"
    assert set(Counter(cards).values()) == {5}


def test_a_stack_does_not_bias_the_cards_behind_it():
    """Ten aces are left in 250 cards. Their mean place is within 4 standard errors of 124.5."""
    places = []
    for seed in range(100):
        shoe = Shoe(seed, [Card("A", "")] * 10)
        places += [place for place in range(-10, 250) if shoe.draw().rank == 1 and place >= 0]
    standard_error = 250 / math.sqrt(12 * len(places))
    assert abs(sum(places) / len(places) - 124.5) < 4 * standard_error
