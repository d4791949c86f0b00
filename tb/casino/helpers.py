"""What the tests of the casino game share."""

from functools import cache

import numpy as np
from numba import njit

from holecard.casino import Rules, advise, strategy
from holecard.casino.chart import ROWS, UPCARDS, Play
from holecard.casino.counting.bets import Bets
from holecard.casino.player import Player
from holecard.casino.simulation import kernel
from holecard.casino.simulation.simulator import Simulator
from holecard.casino.simulation.table import Table
from holecard.casino.solver.optimal import chart_for
from holecard.model.cards import RANKS, parse_cards, shoe_without

strategy_for = cache(strategy)

SIX_DECKS = Rules(decks=6)
ONE_SEAT = Table()
FLAT = np.array(Bets().units)


def basic_chart():
    return dict(chart_for(SIX_DECKS))


def fixed_chart(stand_hard, stand_soft):
    """Only hits and stands, whatever the upcard."""

    def play(row):
        kind, total = row.as_total
        return Play.STAND if total >= (stand_soft if kind == "soft" else stand_hard) else Play.HIT

    return {(row, upcard): play(row) for row in ROWS for upcard in UPCARDS}


def advice_for(hand, dealer, seen="", **rules):
    return advise(hand, dealer, Rules(**rules), seen=seen)


def full_shoe(decks):
    return np.repeat(np.array(RANKS, np.uint32), shoe_without(decks))


def stream(seed):
    return np.random.SFC64(seed).state["state"]["state"]


@njit
def shuffle(cards, stop, words):
    kernel.shuffle(cards, np.uint64(0), np.uint64(stop), words)


class StackedTable(Simulator):
    """Deals given cards in order: the player's, the upcard, the player's, the hole card, ..."""

    def __init__(self, rules=SIX_DECKS, chart=None, table=ONE_SEAT, **player):
        super().__init__(rules, table, Player(chart or basic_chart(), **player))

    def deal(self, cards, rounds=1, cut=None, seed=1):
        cards = np.array([parse_cards(cards)] * 2, np.uint32)
        size, streams = cards.shape[1], np.array([stream(seed)] * 2)
        return self.play(cards, streams, [rounds, 0], size if cut is None else cut, size)[0]

    def net(self, cards):
        """What one round wins. Eights follow, so a card too many is felt."""
        return self.deal(cards + " 8" * 20, cut=0).priced(FLAT).ev
