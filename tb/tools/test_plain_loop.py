import math

import pytest

from holecard.model import Query, exact_odds
from holecard.model.hand.job import Job
from tools import bench, plain_loop


@pytest.mark.slow
@pytest.mark.parametrize(("hand", "upcard"), bench.HANDS)
def test_the_benchmarks_plain_loop_plays_the_same_game(hand, upcard):
    """Within 4 standard errors. It takes a dealer blackjack for a 21, which beats as many hands."""
    query, games = Query.parse(hand, upcard, peek=False), 1_000_000
    chance = exact_odds(query).win
    wins = plain_loop.wins(Job.for_query(query, 1), games)
    assert abs(wins - chance * games) < 4 * math.sqrt(games * chance * (1 - chance))
