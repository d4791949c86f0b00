"""How far an estimate may lie from the exact odds, by the normal approximation at 95%."""

import math
from dataclasses import dataclass

from ...model import Estimate, Odds, Query, exact_odds
from ...model.errors import InputError, is_number
from ...model.statistics import Z95

OUTCOMES = ("win", "tie", "loss")
FINEST, COARSEST = 1e-7, 0.1


@dataclass(frozen=True)
class Band:
    """The range around a query's exact odds that holds 95% of estimates."""

    exact: Odds
    counted_share: float  # of the games played: the peek sets dealer blackjacks aside

    @classmethod
    def of(cls, query: Query) -> "Band":
        from ...model.hand.exact import DEALER_RESULTS, dealer_outcomes  # numpy is slow to import

        dealer = dealer_outcomes(query.upcard, query.shoe, query.h17)
        set_aside = dealer[DEALER_RESULTS.index("blackjack")] if query.peek else 0.0
        return cls(exact_odds(query), 1 - set_aside)

    def half_width(self, outcome: str, games: float) -> float:
        """For "win", "tie" or "loss", after `games` games."""
        if outcome not in OUTCOMES:
            raise InputError(f"unknown outcome {outcome!r}: use win, tie or loss")
        if not is_number(games) or not games > 0:
            raise InputError(f"the number of games must be above 0, not {games!r}")
        chance = getattr(self.exact, outcome)
        return Z95 * math.sqrt(chance * (1 - chance) / (games * self.counted_share))

    def games_needed(self, outcome: str, precision: float) -> int:
        """The fewest games whose half-width is at most `precision`, a fraction."""
        if not is_number(precision):
            raise InputError(f"the precision must be a number such as 0.001, not {precision!r}")
        if not FINEST <= precision <= COARSEST:
            raise InputError(
                f"the precision must be from {100 * FINEST:.5f} to {100 * COARSEST:g} percentage "
                f"points, not {100 * precision:g}"
            )
        return max(1, math.ceil((self.half_width(outcome, 1) / precision) ** 2))


@dataclass(frozen=True)
class Convergence:
    query: Query
    band: Band
    runs: list[list[Estimate]]  # for each seed, the estimate from all games up to each checkpoint
