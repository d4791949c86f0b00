"""A simulation's results, in words and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..counting.counts import TRUE_COUNTS
from .results import COMMON_SHARE, FEWEST_SHOES, Results
from .simulator import Simulation

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Report:
    simulation: Simulation
    results: Results
    bankroll: int | None = None  # in the units of the bets

    @property
    def interrupted(self) -> bool:
        return self.results.rounds < self.simulation.rounds

    def _risks(self, bankroll: int) -> list[float]:
        """At the EV, and at the best and worst ends of its interval."""
        results, minimum_bets = self.results, bankroll / self.simulation.player.bets.minimum
        return [results.risk_of_ruin(minimum_bets, ev) for ev in (results.ev, *results.ci95[::-1])]

    def as_json(self) -> dict[str, Any]:
        results, player = self.results, self.simulation.player
        fields = {
            "ev": results.ev,
            "std": results.std,
            "ci95": results.ci95,
            "rounds": results.rounds,
            "shoes": results.shoes,
            "interrupted": self.interrupted,
            "seed": self.simulation.seed,
            "average_bet": results.average_bet,
            "by_true_count": [row._asdict() for row in results.by_true_count()],
            "penetration": self.simulation.penetration,
            "tags": [float(tag) for tag in player.tags],
            "bets": [
                {"from_true_count": None if count == TRUE_COUNTS[0] else count, "units": units}
                for count, units in player.bets.steps()
            ],
            "minimum_bet": player.bets.minimum,
            "insure_at": player.insure_at,
        }
        if self.bankroll is not None:
            risk, *interval = self._risks(self.bankroll)
            fields |= {"bankroll": self.bankroll, "risk_of_ruin": risk, "risk_ci95": interval}
        return fields

    def headline(self) -> str:
        ev, (low, high) = self.results.ev, self.results.ci95
        return f"EV {ev:+.5f} minimum bets a round, 95% interval {low:+.5f} to {high:+.5f}"

    def figure(self, caption: Sequence[str]) -> "Figure":
        from ..plots import Point, simulation_figure  # Matplotlib is slow to import

        points = [
            Point(
                row.true_count,
                row.ev,
                row.ci95.high - row.ev,
                row.rounds / self.results.rounds,
                row.bet,
            )
            for row in self.results.by_true_count(COMMON_SHARE)
        ]
        return simulation_figure(points, self.headline(), caption)

    def summary(self) -> str:
        results, minimum = self.results, self.simulation.player.bets.minimum
        low, high = results.ci95
        unit = "minimum bets" + ("" if minimum == 1 else f" of {minimum:g} units")
        lines = [
            f"EV     {results.ev:+.5f}   95% interval {low:+.5f} to {high:+.5f}   {unit} a round",
            f"SD      {results.std:.4f}",
        ]
        if results.average_bet not in (0, 1):
            lines.append(
                f"Bet     {results.average_bet:.4f}    on average, so the EV is "
                f"{results.ev / results.average_bet:+.3%} of the initial bets"
            )
        if self.bankroll is not None:
            risk, least, most = map(_percent, self._risks(self.bankroll))
            lines.append(
                f"Ruin    {risk:9} 95% interval {least} to {most}   estimated risk of ever "
                f"losing {self.bankroll:,} units"
            )
        if results.shoes < FEWEST_SHOES:
            lines.append(
                f"With fewer than {FEWEST_SHOES} shoes the interval is only a rough guide."
            )
        return "\n".join(lines)

    def by_true_count(self) -> str:
        rows = self.results.by_true_count(COMMON_SHARE)
        lines = ["True count    Rounds     Bet   EV per initial bet   95% interval"]
        for count, rounds, bet, ev, (low, high) in rows:
            lines.append(
                f"{count:+10d}{rounds / self.results.rounds:10.2%}{bet:8.4g}{ev:+21.2%}"
                f"   {low:+.2%} to {high:+.2%}"
            )
        if rest := self.results.rounds - sum(row.rounds for row in rows):
            lines.append(f"{'others':>10}{rest / self.results.rounds:10.2%}")
        return "\n".join(lines)

    def source(self) -> str:
        results = self.results
        asked = f" of {self.simulation.rounds:,}" if self.interrupted else ""
        rounds = f"{results.rounds:,}{asked} round{'s' * (self.simulation.rounds > 1)}"
        shoes = f"{results.shoes:,} shoe{'s' * (results.shoes > 1)}"
        return f"{rounds} from {shoes}, seed {self.simulation.seed}."


def _percent(chance: float) -> str:
    return "<0.01%" if chance < 1e-4 else f"{chance:.2%}"
