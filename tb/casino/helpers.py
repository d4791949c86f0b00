"""What the tests of the casino game share."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from numba import njit

from holecard.casino import Rules, advise, strategy
from holecard.casino.chart import ROWS, UPCARDS, Play
from holecard.casino.counting.bets import Bets
from holecard.casino.counting.counts import TRUE_COUNTS
from holecard.casino.player import Player
from holecard.casino.simulation import kernel
from holecard.casino.simulation.simulator import Simulator
from holecard.casino.simulation.table import Table
from holecard.casino.solver.optimal import chart_for
from holecard.model.cards import RANKS, parse_cards, shoe_without
from holecard.model.shoe.bins import COUNTS, OUTCOMES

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


def engine_ends(bins, rules):
    """The shoe engine's bins, as rounds by count and payoff."""
    ends = Counter()
    for (outcome, count), rounds in zip(product(OUTCOMES, COUNTS), bins, strict=True):
        ends[count, outcome.half_bets / 2 + outcome.natural * rules.blackjack_pays] += rounds
    return +ends


def replayed(rules, table, player, shoes):
    """Likewise, what the software simulator makes of `shoes`: each one's cards and rounds."""
    simulator, size = Simulator(rules, table, player), 52 * rules.decks
    machine, counting = simulator._machine, simulator._counting(size)
    dealing, streams = kernel.Dealing(table.cut(rules.decks), -1, size), np.array([stream(1)] * 2)
    total = 0
    for pair in zip(shoes[::2], shoes[1::2], strict=True):
        cards = np.full((2, size), 7, np.uint32)
        for row, (dealt, _) in zip(cards, pair, strict=True):
            assert len(dealt) >= dealing.cut
            row[: len(dealt)] = dealt
        rounds = np.array([rounds for _, rounds in pair])
        tallies, sums = kernel.play_shoes(machine, counting, dealing, cards, streams, rounds)
        assert sums[0, -1, -1] == sums[1, -1, -1] == 1, "the shoe held fewer rounds"
        total += tallies
    ends = Counter()
    for (place, end), rounds in np.ndenumerate(total.sum(axis=0)):
        count = min(max(TRUE_COUNTS[place], COUNTS[0]), COUNTS[-1])
        ends[count, machine.payoffs[end]] += int(rounds)
    return +ends
