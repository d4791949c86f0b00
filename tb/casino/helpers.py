"""What the tests of the casino game share."""

from functools import cache

import numpy as np

from holecard.casino.chart import ROWS, UPCARDS, Play
from holecard.casino.counting.counts import TRUE_COUNTS
from holecard.casino.player import Player
from holecard.casino.rules import Rules
from holecard.casino.simulation.kernel import play_shoes
from holecard.casino.simulation.results import Results
from holecard.casino.simulation.simulator import Simulation, Simulator, betting_for, machine_for
from holecard.casino.solver.advice import advise
from holecard.casino.solver.optimal import best_strategy
from holecard.model.cards import RANKS, parse_card, parse_cards, shoe_without

strategy_for = cache(best_strategy)

SIX_DECKS = Rules(decks=6)


def basic_chart():
    return dict(strategy_for(SIX_DECKS).chart)


def fixed_chart(stand_hard, stand_soft):
    """Only hits and stands, whatever the upcard."""

    def play(row):
        kind, total = row.as_total
        return Play.STAND if total >= (stand_soft if kind == "soft" else stand_hard) else Play.HIT

    return {(row, upcard): play(row) for row in ROWS for upcard in UPCARDS}


def advice_for(hand, dealer, seen="", **rules):
    rules, cards, upcard = Rules(**rules), parse_cards(hand), parse_card(dealer)
    shoe = shoe_without(rules.decks, (*cards, upcard, *parse_cards(seen)))
    return advise(cards, upcard, shoe, rules)


def simulated(rules, player, rounds, penetration=0, seed=1, threads=1):
    return Simulator(Simulation(rules, player, rounds, seed, penetration, threads)).run()


def full_shoe(decks):
    return np.repeat(np.array(RANKS, np.uint32), shoe_without(decks))


def stream(seed):
    return np.random.SFC64(seed).state["state"]["state"]


class StackedTable:
    """Deals given cards in order: the player's, the upcard, the player's, the hole card, ..."""

    def __init__(self, rules=SIX_DECKS, chart=None, **player):
        player = Player(chart or basic_chart(), **player)
        self.machine, self.betting = machine_for(rules, player), betting_for(player)

    def play(self, cards, rounds=1, cut=None, seed=1):
        cards = np.array(parse_cards(cards) if isinstance(cards, str) else cards, np.uint32)
        cut = len(cards) if cut is None else cut
        machine, betting = self.machine, self.betting
        tally, sums = play_shoes(machine, betting, cards, len(cards), cut, rounds, stream(seed))
        return Results(TRUE_COUNTS, betting.bets, machine.payoffs, tally, sums)

    def net(self, cards):
        """What one round wins. Eights follow, so a card too many is felt."""
        return self.play(cards + " 8" * 20, cut=0).ev
