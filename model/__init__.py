"""The specification: cards, rules, the register map, the golden reference and the exact solver.

Only the names in `__all__` are public.
"""

from .errors import EngineError, InputError
from .hand.counts import Counts
from .hand.geometry import Geometry
from .hand.odds import Estimate, Odds
from .hand.query import Query
from .rules import Action
from .shoe.geometry import ShoeGeometry

__all__ = [
    "Action",
    "Counts",
    "EngineError",
    "Estimate",
    "Geometry",
    "InputError",
    "Odds",
    "Query",
    "ShoeGeometry",
    "exact_odds",
]


def exact_odds(query: Query) -> Odds:
    """The true odds of a query, by enumeration."""
    from .hand import exact  # needs numpy, which the board does not have

    return exact.exact_odds(query)
