"""A simulation's figures, under the player's bets or under others."""

import math
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...model.statistics import Interval, normal_interval
from ..counting.bets import Bets, Betting, Ramp, Spread, betting_for
from ..counting.counts import TRUE_COUNTS
from ..simulation import money
from ..simulation.encoding import check_bets
from ..simulation.game import Game
from ..simulation.money import Edge, Stakes
from ..simulation.tally import AtCount
from .report import Report, Sources
from .result import OnNote, Result, tell

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Hourly(NamedTuple):
    ev: float
    std: float
    ci95: Interval


class Simulation(Result):
    """Money is in minimum bets, unless a comment says otherwise."""

    ev: float  # of a round, summed over the spots
    std: float
    standard_error: float
    ci95: Interval
    rounds: int
    shoes: int
    ran_out: int | None  # from the engine: the shoes that ran out in a round
    clocks: int | None  # from an engine in which time passes
    interrupted: bool
    bets: Bets  # in their own units; `ramp` takes these too
    average_bet: float  # on one spot
    played: float  # the share of rounds bet on
    by_true_count: list[AtCount]
    score: float
    n0: float | None
    hourly: Hourly
    risk_of_ruin: float | None  # given a bankroll
    trip_risk: float | None  # given a bankroll and a trip
    unit: float | None  # given a bankroll and a risk: the minimum bet, in the bankroll's money
    bankroll_needed: float | None  # given a risk: in the units of the bets
    notes: list[str]

    def __init__(self, game: Game, sources: Sources, betting: Betting, stakes: Stakes) -> None:
        assert game.tally
        self._game, self._sources, self._betting, self._stakes = game, sources, betting, stakes
        tally, limits, hour = game.tally, betting.best_within, stakes.rounds_per_hour
        self.bets = money.best_ramp(game.other_rounds(), limits) if limits else betting.bets
        self.notes = [*sources.notes, *betting.notes]

        bets, rounds_by_count = np.array(self.bets.units) / self.bets.minimum, tally.moment(0)
        self.ev, self.std, self.standard_error, variance = tally.priced(bets)
        self.ci95 = normal_interval(self.ev, self.standard_error)
        self.rounds, self.shoes = tally.rounds, tally.shoes
        self.ran_out, self.clocks = tally.ran_out if game.hardware else None, tally.clocks or None
        self.interrupted = self.rounds < game.rounds
        self.average_bet = float(rounds_by_count @ bets / self.rounds)
        self.played = float(rounds_by_count @ (bets > 0) / self.rounds)
        self.by_true_count = tally.by_count(bets)

        self._edge = edge = Edge(self.ev, variance)
        self.score, self.n0 = edge.score, edge.n0
        interval = normal_interval(hour * self.ev, hour * self.standard_error)
        self.hourly = Hourly(hour * self.ev, math.sqrt(hour * edge.variance), interval)
        risks = stakes.risks(edge, self.bets.minimum)
        self.risk_of_ruin, self.trip_risk, self.unit, self.bankroll_needed = risks

    def repriced(
        self,
        *,
        spread: Spread | None = None,
        ramp: Ramp | None = None,
        min_bet: float | None = None,
        best_ramp: Spread | None = None,
        bankroll: float | None = None,
        risk: float | None = None,
        rounds_per_hour: float | None = None,
        trip: float | None = None,
        on_note: OnNote | None = None,
    ) -> "Simulation":
        """What `simulate` would have given with these changed, from the same rounds.

        Only the first `best_ramp` takes any time, to play the rounds that it is fitted to.
        """
        game, betting = self._game, self._betting
        if any(each is not None for each in (spread, ramp, min_bet, best_ramp)):
            start = game.player.count.start(game.rules.decks) if self._sources.counted else None
            betting = betting_for(start, spread, ramp, min_bet, best_ramp)
            if game.hardware:
                check_bets(betting.bets)
            tell(betting.notes, on_note)
        given = {
            "bankroll": bankroll,
            "risk": risk,
            "rounds_per_hour": rounds_per_hour,
            "trip": trip,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        return Simulation(game, self._sources, betting, replace(self._stakes, **changes))

    def _fields(self) -> dict[str, Any]:
        game, stakes, charts = self._game, self._stakes, self._sources.charts
        worst, best = (self._edge._replace(ev=ev) for ev in self.ci95)
        low, high = (stakes.risks(edge, self.bets.minimum) for edge in (worst, best))
        fields: dict[str, Any] = {
            "ev": self.ev,
            "std": self.std,
            "ci95": self.ci95,
            "score": self.score,
            "score_ci95": [worst.score, best.score],
            "n0": self.n0,
            "n0_ci95": money.n0_between(worst, best),
            "hourly": self.hourly._asdict(),
            "rounds": self.rounds,
            "shoes": self.shoes,
            "interrupted": self.interrupted,
            "average_bet": self.average_bet,
            "played": self.played,
        }
        if game.hardware and game.tally:
            fields |= {**game.hardware.geometry.as_json(), "runs": game.tally.runs}
            fields |= {"ran_out": self.ran_out} | ({"clocks": self.clocks} if self.clocks else {})
        if stakes.bankroll is not None:
            interval = [high.risk_of_ruin, low.risk_of_ruin]
            fields |= {"risk_of_ruin": self.risk_of_ruin, "risk_ci95": interval}
        if stakes.trip is not None:
            interval = [high.trip_risk, low.trip_risk]
            fields |= {"trip_risk": self.trip_risk, "trip_risk_ci95": interval}
        if stakes.risk is not None and stakes.bankroll is not None:
            fields |= {"unit": self.unit, "unit_ci95": [low.unit, high.unit]}
        elif stakes.risk is not None:
            interval = [high.bankroll_needed, low.bankroll_needed]
            fields |= {"bankroll_needed": self.bankroll_needed, "bankroll_needed_ci95": interval}
        return fields | {
            "by_true_count": [row._asdict() for row in self.by_true_count],
            "rules": asdict(game.rules),
            **asdict(game.table),
            **game.player.count.as_json(game.rules.decks),
            "chart": charts[0] if charts and len(charts) == 1 else charts,
            "deviations": self._sources.deviations,
            "insure_at": game.player.insure_at,
            "bets": [
                {"from_true_count": None if count == TRUE_COUNTS[0] else count, "units": units}
                for count, units in self.bets.steps()
            ],
            "minimum_bet": self.bets.minimum,
            **{name: value for name, value in asdict(stakes).items() if value is not None},
            "seed": game.seed,
            "notes": self.notes,
        }

    def _report(self) -> Report:
        return Report(self, self._game, self._sources, self._betting, self.bets, self._edge)

    def __str__(self) -> str:
        return self._report().text()

    def figure(self) -> "Figure":
        """The EV, the share of rounds and the bet, by count."""
        return self._report().figure()
