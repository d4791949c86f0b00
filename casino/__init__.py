"""Blackjack as casinos deal it: exact values, charts, index plays, and whole shoes with counting.

    from holecard.casino import Rules, simulate
    print(simulate(Rules(decks=6), count="hi-lo", best_ramp="1-12", deviations="auto"))

Each function returns a result that prints as its command does, and is a mapping with the keys of
that command's JSON. A wrong argument raises `InputError`, and a doubtful one warns.
"""

from ..model.errors import InputError
from .api.advice import Advice, advise
from .api.indices import IndexPlay, Indices, indices
from .api.rating import Rating, effects_of_removal, rate_count
from .api.simulate import simulate
from .api.simulation import Simulation
from .api.strategy import Strategy, strategy
from .counting.counts import Count
from .rules import Rules

__all__ = [
    "Advice",
    "Count",
    "IndexPlay",
    "Indices",
    "InputError",
    "Rating",
    "Rules",
    "Simulation",
    "Strategy",
    "advise",
    "effects_of_removal",
    "indices",
    "rate_count",
    "simulate",
    "strategy",
]
