"""Simulated against exact odds. Seeded; each figure must lie within 4.5 standard errors.

Of the 1,500 or so comparisons for a core, chance alone would put one outside once in a hundred
choices of seed.
"""

import math
import zlib

import pytest

from holecard.hps import Driver, ModelBus
from holecard.model import Geometry, Query, exact_odds
from holecard.model.hand.geometry import CORES
from holecard.model.statistics import Z95, wilson_interval
from tb.harness.queries import TWENTY_CARDS, VARIED

pytestmark = pytest.mark.slow

TOLERANCE = 4.5
UPCARDS = ["A", *map(str, range(2, 11))]


def standard_errors(odds, exact, peek):
    """How far off each figure is. An impossible or certain event must be hit exactly."""
    played = odds.games - odds.counts.dealer_blackjacks
    trials = played if peek else odds.games
    figures = [(getattr(odds, name), getattr(exact, name), trials) for name in ("win", "tie")]
    figures += [(odds.next_card[card], chance, played) for card, chance in exact.next_card.items()]
    errors = [(got - p) / math.sqrt(max(p * (1 - p), 1e-18) / n) for got, p, n in figures]
    low, high = odds.ci95["ev"]
    return [*errors, (odds.ev - exact.ev) / max((high - low) / 2 / Z95, 1e-12)]


def check(core, query):
    driver = Driver(ModelBus(Geometry.of(core)))
    odds = driver.odds(query, 12_000_000, seed=zlib.crc32(repr(query).encode()))
    assert max(map(abs, standard_errors(odds, exact_odds(query), query.peek))) < TOLERANCE


@pytest.mark.long
@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("upcard", UPCARDS)
@pytest.mark.parametrize("action", ["basic", "stand", "hit", "double"])
def test_every_upcard_and_action(core, upcard, action):
    check(core, Query.parse("10,3", upcard, action=action))
    check(core, Query.parse("A,2,4", upcard, decks=2, h17=True, peek=False, action=action))


@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("upcard", UPCARDS)
def test_a_deck_dealt_down_to_twenty_cards(core, upcard):
    check(core, Query.parse("2,3", upcard, shoe=TWENTY_CARDS))


@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize("name", VARIED)
def test_every_rule(core, name):
    check(core, VARIED[name])


def test_the_twenty_cards_would_show_drawing_with_replacement():
    query = Query.parse("2,3", "6", shoe=TWENTY_CARDS)
    nearly_replaced = Query.parse("2,3", "6", shoe=[20 * count for count in query.shoe])
    odds = Driver(ModelBus()).odds(nearly_replaced, 12_000_000, seed=1)
    assert max(map(abs, standard_errors(odds, exact_odds(query), True))) > 5 * TOLERANCE


def test_wilson_interval():
    # 81 of 263, and 0 of 20: Newcombe, Statistics in Medicine 17 (1998), 857-872.
    assert wilson_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
