"""What a simulation counted. It holds no bets, so it can be priced under any."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.statistics import Interval, normal_interval
from ..solver.dealer import Floats

FEWEST_SHOES = 30  # fewer say too little about how shoes vary
_FEWEST_ROUNDS = 100


class AtCount(NamedTuple):
    """The rounds that began at one count."""

    true_count: int  # or the running count, if that is what the player goes by
    rounds: int
    bet: float  # in minimum bets
    ev: float  # per initial bet, whatever that was
    ci95: Interval
    std: float  # likewise


class Priced(NamedTuple):
    """A round's result under some bets."""

    ev: float
    std: float
    standard_error: float


@dataclass(frozen=True)
class Tally:
    counts: range
    payoffs: Floats  # by the way a round ended, per initial bet
    rounds_by_end: NDArray[np.int64]  # [count, end]
    # Sums over shoes. `nets` is what a shoe won at each count, per initial bet.
    net_products: Floats  # of nets times nets, as [count, count or a higher one]
    nets_by_rounds: Floats  # of nets times the shoe's rounds
    rounds_squared: float
    shoes: int

    def plus(self, other: "Tally") -> "Tally":
        return replace(
            self,
            rounds_by_end=self.rounds_by_end + other.rounds_by_end,
            net_products=self.net_products + other.net_products,
            nets_by_rounds=self.nets_by_rounds + other.nets_by_rounds,
            rounds_squared=self.rounds_squared + other.rounds_squared,
            shoes=self.shoes + other.shoes,
        )

    @property
    def rounds(self) -> int:
        return int(self.rounds_by_end.sum())

    def moment(self, power: int) -> Floats:
        """By count: the sum of the payoffs to this power."""
        sums: Floats = self.rounds_by_end @ self.payoffs**power
        return sums

    def priced(self, bets: Floats) -> Priced:
        """Shoes are independent and rounds are not, so the error comes from how shoes vary."""
        results, rounds, shoes = np.outer(bets, self.payoffs), self.rounds, self.shoes
        ev = float((self.rounds_by_end * results).sum() / rounds)
        std = math.sqrt((self.rounds_by_end * (results - ev) ** 2).sum() / rounds)
        if shoes < FEWEST_SHOES:
            return Priced(ev, std, std / math.sqrt(rounds))
        spread = float(2 * bets @ self.net_products @ bets - bets**2 @ self.net_products.diagonal())
        spread += ev**2 * self.rounds_squared - 2 * ev * float(bets @ self.nets_by_rounds)
        return Priced(ev, std, math.sqrt(max(spread, 0) * shoes / (shoes - 1)) / rounds)

    def by_count(self, bets: Floats) -> list[AtCount]:
        """The counts that were met."""

        def std(ends: NDArray[np.int64]) -> float:
            return math.sqrt(np.cov(self.payoffs, fweights=ends, ddof=0))

        rows, overall = [], std(self.rounds_by_end.sum(axis=0))
        for count, bet, ends in zip(self.counts, bets, self.rounds_by_end, strict=True):
            if rounds := int(ends.sum()):
                ev = float((ends * self.payoffs).sum() / rounds)
                # A few rounds can all end alike, so their interval borrows the spread of the rest.
                error = (std(ends) if rounds >= _FEWEST_ROUNDS else overall) / math.sqrt(rounds)
                rows.append(
                    AtCount(count, rounds, float(bet), ev, normal_interval(ev, error), std(ends))
                )
        return rows
