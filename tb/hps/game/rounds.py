"""Rounds played straight on the table."""

from holecard.hps.game.table import Shoe, Table, parse_stack
from holecard.model import Action

MOVES = {"h": Action.HIT, "s": Action.STAND, "d": Action.DOUBLE}


def dealt(stack, bets=(10,), seed=1):
    table = Table(Shoe(seed, parse_stack(stack)))
    table.seat_players(len(bets))
    for seat, bet in zip(table.seats, bets, strict=True):
        seat.place(100 * bet)
    list(table.deal())
    return table


def make_moves(table, moves):
    for move in moves:
        table.play(next(seat for seat in table.playing if not seat.finished), MOVES[move])
    return table


def settled(stack, moves="", bets=(10,)):
    table = make_moves(dealt(stack, bets), moves)
    assert table.peek_finds_blackjack() or all(seat.finished for seat in table.playing)
    list(table.play_dealer())
    table.settle()
    return table
