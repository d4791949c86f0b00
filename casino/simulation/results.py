"""What a simulation counted, and the statistics that follow from it."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.statistics import Interval, normal_interval
from ..solver.dealer import Floats

COMMON_SHARE = 0.001  # of the rounds: rarer true counts are left out of tables and plots
FEWEST_SHOES = 30  # fewer say too little about how shoes vary
_FEWEST_ROUNDS = 100


class AtCount(NamedTuple):
    """The rounds that began at one true count."""

    true_count: int
    rounds: int
    bet: float  # in minimum bets
    ev: float  # per initial bet, whatever that was
    ci95: Interval


@dataclass(frozen=True)
class Results:
    """Money is in minimum bets."""

    true_counts: range
    bets: Floats  # by true count
    payoffs: Floats  # by the way a round ended, per initial bet
    tally: NDArray[np.int64]  # rounds, as [true count, end]
    shoe_sums: Floats  # of 1, net squared, net times rounds, and rounds squared

    def plus(self, other: "Results") -> "Results":
        return replace(
            self, tally=self.tally + other.tally, shoe_sums=self.shoe_sums + other.shoe_sums
        )

    @property
    def rounds(self) -> int:
        return int(self.tally.sum())

    @property
    def shoes(self) -> int:
        return int(self.shoe_sums[0])

    @property
    def average_bet(self) -> float:
        return float((self.tally.sum(axis=1) * self.bets).sum() / self.rounds)

    @property
    def ev(self) -> float:
        return float((self.tally * np.outer(self.bets, self.payoffs)).sum() / self.rounds)

    @property
    def std(self) -> float:
        squares = (np.outer(self.bets, self.payoffs) - self.ev) ** 2
        return math.sqrt((self.tally * squares).sum() / self.rounds)

    @property
    def standard_error(self) -> float:
        """Shoes are independent and rounds are not, so this comes from how whole shoes vary."""
        if self.shoes < FEWEST_SHOES:
            return self.std / math.sqrt(self.rounds)
        shoes, net_squared, net_by_rounds, rounds_squared = self.shoe_sums
        spread = net_squared - 2 * self.ev * net_by_rounds + self.ev**2 * rounds_squared
        return math.sqrt(max(spread, 0) * shoes / (shoes - 1)) / self.rounds

    @property
    def ci95(self) -> Interval:
        return normal_interval(self.ev, self.standard_error)

    def risk_of_ruin(self, bankroll: float, ev: float | None = None) -> float:
        """The chance of ever losing the bankroll, by the diffusion approximation."""
        ev = self.ev if ev is None else ev
        variance = self.standard_error**2 * self.rounds
        if not variance:
            return float(ev < 0)
        return math.exp(-2 * max(ev, 0) * bankroll / variance)

    def by_true_count(self, least_share: float = 0) -> list[AtCount]:
        """Counts that were met, and in at least this share of the rounds."""
        rows, fewest = [], max(least_share * self.rounds, 1)
        for count, bet, ends in zip(self.true_counts, self.bets, self.tally, strict=True):
            if (rounds := int(ends.sum())) >= fewest:
                ev = float((ends * self.payoffs).sum() / rounds)
                # A few rounds can all end alike, so they borrow the spread of the rest.
                sample = ends if rounds >= _FEWEST_ROUNDS else self.tally.sum(axis=0)
                error = math.sqrt(np.cov(self.payoffs, fweights=sample, ddof=0) / rounds)
                rows.append(AtCount(count, rounds, float(bet), ev, normal_interval(ev, error)))
        return rows
