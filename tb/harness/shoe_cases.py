"""Games for the shoe engine: stacked rounds with known results, and random rules and charts."""

import random
from dataclasses import replace
from functools import cache

from holecard.casino import Count, Rules
from holecard.casino.chart import CODES, ROWS, UPCARDS, Play, Row
from holecard.casino.counting.counts import SYSTEMS
from holecard.casino.counting.deviations import Deviation
from holecard.casino.player import Player
from holecard.casino.simulation.encoding import job_for
from holecard.casino.simulation.table import Table
from holecard.model.cards import parse_cards
from holecard.model.shoe.bins import Outcome

ALWAYS = -30  # as `insure_at`

# For each game: the rules, when to insure, and its rounds with their results in half bets.
# The cards are the player's, the upcard, the player's, any hole card, and then those drawn.
_STACKED = [
    (
        {"resplit_aces": True},
        ALWAYS,
        {
            "8 6 8 10  8 8  3 10  3 10  3 10  3 10  10": 16,
            "8 A 8 9  8 8  3 2  3 2  3 2  3 2": -17,
            "A 6 A 10  A A  A 10 10 10  10": 8,  # the fifth ace finds no room
            "10 A 10 10": 0,
        },
    ),
    (
        {"surrender": "late"},
        ALWAYS,
        {
            "10 10 6 9": -1,
            "10 10 6 A": -2,
            "10 A 6 10": 0,
            "A 6 A 10  A 10  5": -2,
            "10 A 10 8": 1,
            "A A 10 10": 2,
            "A A 10 5": Outcome(-1, natural=True),
            "10 A 6 5": -2,
        },
    ),
    ({"surrender": "early"}, ALWAYS, {"10 10 6 A": -1, "10 A 6 10": 1, "10 A 6 5": -2}),
    ({"surrender": "es10"}, None, {"10 10 6 A": -1, "10 A 6 10": -2, "10 A 6 9  5": 2}),
    (
        {"surrender": "late", "hole_card": False},
        ALWAYS,
        {
            "10 10 6  A": -2,
            "10 9 6": -1,
            "A 5 10": Outcome(0, natural=True),
            "A 10 10  A": 0,
            "10 A 3  10  10": 0,  # bust, but the insurance needs the dealer's card
            "10 8 3  10": -2,
            "6 10 5  10  A": -4,
            "8 10 8  10 10  A": -4,
        },
    ),
    ({"surrender": "early", "hole_card": False}, None, {"10 10 6": -1, "10 A 6": -1}),
]


def _play(row, upcard):
    """Splits eights and aces, doubles 11, surrenders 16 against a high card, and stands on 17."""
    if row in (Row("pair", 8), Row("pair", 1)):
        return Play.SPLIT
    kind, total = row.as_total
    if (kind, total) == ("hard", 16) and upcard in (9, 10, 1):
        return Play.SURRENDER | Play.HIT
    return Play.STAND if total >= 17 else Play.HIT | Play.DOUBLE * (total == 11)


@cache
def stacked_games():
    """Each game's rules, player and job of one round a shoe, and its rounds: cards and outcome."""
    chart = {(row, upcard): Play(_play(row, upcard)) for row in ROWS for upcard in UPCARDS}
    games = []
    for changes, insure_at, results in _STACKED:
        rules, player = Rules(1, **changes), Player(chart, insure_at=insure_at)
        rounds = [
            (parse_cards(cards), result if isinstance(result, Outcome) else Outcome(result))
            for cards, result in results.items()
        ]
        games.append((rules, player, job_for(rules, Table(penetration=0), player), rounds))
    return games


def random_game(seed):
    """Rules, a table and a player that the engine can play, with a chart that splits a lot."""
    rng = random.Random(seed)
    hands = rng.choice([1, 2, 3, 4, 4, 4])
    rules = Rules(
        rng.randint(1, 8),
        h17=rng.random() < 0.5,
        das=rng.random() < 0.5,
        max_hands=hands,
        resplit_aces=hands > 2 and rng.random() < 0.6,
        hit_split_aces=hands > 1 and rng.random() < 0.5,
        surrender=["none", "late", "early", "es10"][seed // 2 % 4],
        hole_card=seed % 2 == 1,
        double=rng.choice(["any-two", "any-two", "9-11", "10-11", "none"]),
        blackjack_pays=rng.choice([1.2, 1.5]),
    )
    for_totals = [play for play in CODES if Play.SPLIT not in play]
    for_totals += 4 * [Play.HIT, Play.STAND]
    for_pairs = [*CODES, *4 * [Play.SPLIT], Play.SPLIT_IF_DAS | Play.HIT, Play.AS_TOTAL]
    chart = {
        (row, upcard): rng.choice(for_pairs if row.kind == "pair" else for_totals)
        for row in ROWS
        for upcard in UPCARDS
    }
    count = Count(list(SYSTEMS)[seed % len(SYSTEMS)])
    if not count.running_count:
        count = replace(
            count,
            deck_estimate=rng.choice(["exact", "exact", "quarter", "half", "full"]),
            rounding=rng.choice(["floor", "truncate", "nearest"]),
        )
    # A pair's cell also follows its total's index plays, so each upcard has them for one kind.
    deviations = [
        Deviation(row, upcard, rng.choice(moves), rng.randint(-6, 6), rng.random() < 0.3)
        for row in ROWS
        for upcard in UPCARDS
        if (row.kind == "pair") == (upcard % 2 == 0)
        for moves in [
            [Play.SPLIT]
            if row.kind == "pair"
            else [Play.HIT, Play.STAND, Play.DOUBLE, Play.SURRENDER]
        ]
        if rng.random() < 0.5
    ]
    table = Table(penetration=rng.uniform(0.3, 1 - 26 / 52 / rules.decks))
    return rules, table, Player(chart, count, deviations, rng.randint(-3, 3))
