"""A simulation in words and as a picture. All its money is in the units of the bets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ...model.shoe.bins import COUNTS
from ..counting.bets import Bets, Betting
from ..simulation.game import Game
from ..simulation.money import Edge
from ..simulation.tally import FEWEST_SAMPLES
from .result import labelled

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COMMON_SHARE = 0.001  # of the rounds: rarer counts are left out


class Sources(NamedTuple):
    """Where the player's plays came from."""

    charts: list[str] | None
    deviations: str | None
    counted: bool
    notes: list[str]


@dataclass(frozen=True)
class Report:
    figures: Mapping[str, Any]  # as in the JSON
    game: Game
    sources: Sources
    betting: Betting
    bets: Bets
    edge: Edge

    def text(self) -> str:
        lines = [self._line("EV", "ev", "ci95", lambda ev: f"{self._units(ev):+.5f}", "a round")]
        lines.append(_row("SD", f"{self._units(self.figures['std']):.4f}", "", "a round"))
        lines += self._bets() + self._worth() + self._risks()
        lines += [
            "",
            f"Money is in units, as the bets are: the minimum bet is {self.bets.minimum:g}.",
        ]
        if self.betting.by_spread:
            lines.append(
                "`spread` bets the count itself. `best_ramp` finds the bets that earn most."
            )
        samples = "runs" if self.game.hardware else "shoes"
        if self.figures[samples] < FEWEST_SAMPLES:
            lines.append(
                f"With fewer than {FEWEST_SAMPLES} {samples} the interval is only a rough guide."
            )
        heading = _row("", "", "95% interval", "")
        by_count = [self._by_count()] if len(self.figures["by_true_count"]) > 1 else []
        parts = labelled(self._facts()), "\n".join([heading, *lines]), *by_count, self._source()
        return "\n\n".join(parts)

    def figure(self) -> "Figure":
        from ..plots import Point, simulation_figure  # Matplotlib is slow to import

        points = [
            Point(
                row["true_count"],
                row["ev"],
                row["ci95"].high - row["ev"],
                row["rounds"] / self.figures["rounds"],
                self._units(row["bet"]),
            )
            for row in self._common_counts()
        ]
        ev, low, high = map(self._units, (self.figures["ev"], *self.figures["ci95"]))
        title = f"EV {ev:+.5f} units a round, 95% interval {low:+.5f} to {high:+.5f}"
        caption = [*(f"{label}: {fact}." for label, fact in self._facts().items()), self._source()]
        return simulation_figure(points, self.game.player.count.kind, title, caption)

    def _units(self, minimum_bets: float) -> float:
        return minimum_bets * self.bets.minimum

    def _line(
        self, label: str, key: str, interval: str, show: Callable[[float], str], words: str
    ) -> str:
        return _estimate(label, self.figures[key], self.figures[interval], show, words)

    def _facts(self) -> dict[str, object]:
        rules, table, player = self.game.rules, self.game.table, self.game.player
        charts, deviations, counted, _ = self.sources
        play = [
            f"the chart from {', '.join(charts)}" if charts else "the best chart for these rules"
        ]
        if deviations is not None:
            play.append(f"{len(player.deviations)} index plays from {deviations}")
        insure_at, kind = player.insure_at, player.count.kind
        play.append(
            "no insurance" if insure_at is None else f"insurance from {kind} {insure_at:+g}"
        )
        bets = self.bets.in_words(kind)
        if limits := self.betting.best_within:
            bets += (
                f"; the best ramp from {limits[0]} to {limits[1]}, fitted to "
                f"{self.game.rounds_to_fit:,} other rounds"
            )
        uncounted = "not used; results are filed by Hi-Lo"
        return {
            "Rules": rules,
            "Shoe": f"{rules.decks_in_words}, {table.shuffling_in_words(rules.decks)}",
            **({"Seats": table.seats_in_words()} if table.players > 1 else {}),
            "Play": "; ".join(play),
            "Count": player.count.in_words(rules.decks) if counted else uncounted,
            "Bets": bets,
        }

    def _bets(self) -> list[str]:
        bet, played, spots = (self.figures[key] for key in ("average_bet", "played", "spots"))
        lines = []
        if bet not in (0, 1):
            words = f"on average, so the EV is {self.figures['ev'] / bet / spots:+.3%} of the bets"
            lines.append(_row("Bet", f"{self._units(bet):.4f}", "", words))
        if played < 1:
            lines.append(_row("Played", f"{played:.2%}", "", "of the rounds; the rest are watched"))
        return lines

    def _worth(self) -> list[str]:
        if not self.sources.counted:
            return []
        hourly, hour = self.figures["hourly"], self.figures["rounds_per_hour"]
        an_hour = f"an hour of {hour:g} rounds, with an SD of {self._units(hourly['std']):,.1f}"
        ahead = "ahead" if self.edge.ev > 0 else "behind"
        return [
            _estimate(
                "Win", hourly["ev"], hourly["ci95"], lambda ev: f"{self._units(ev):+,.2f}", an_hour
            ),
            self._line(
                "SCORE",
                "score",
                "score_ci95",
                "{:.1f}".format,
                "won in 100 rounds with 10,000, at a 13.5% risk",
            ),
            self._line("N0", "n0", "n0_ci95", "{:,.0f}".format, f"rounds to be one SD {ahead}"),
        ]

    def _risks(self) -> list[str]:
        figures, lines = self.figures, []
        bankroll, risk, trip = map(figures.get, ("bankroll", "risk", "trip"))
        if bankroll:
            words = f"risk of ever losing {bankroll:,} at these bets"
            lines.append(self._line("Ruin", "risk_of_ruin", "risk_ci95", _percent, words))
        if trip:
            words = f"risk of losing it within {trip:g} hours"
            lines.append(self._line("Trip", "trip_risk", "trip_risk_ci95", _percent, words))
        if not risk:
            return lines
        runs = f"runs a {100 * risk:g}% risk"
        if self.edge.ev <= 0:
            lines.append(_row("Risk", "", "", f"without an edge, no bankroll {runs}"))
        elif not bankroll:
            words = f"is the bankroll that {runs}"
            keys = "bankroll_needed", "bankroll_needed_ci95"
            lines.append(self._line("Needed", *keys, "{:,.0f}".format, words))
        elif unit := figures["unit"]:
            words = f"is the minimum bet that {runs} with {bankroll:,}"
            lines.append(self._line("Unit", "unit", "unit_ci95", "{:,.2f}".format, words))
            words = f"and wins {unit * figures['hourly']['ev']:+,.2f} an hour"
            if trip:
                lost = self.edge.trip_risk(bankroll / unit, trip * figures["rounds_per_hour"])
                words += f", at a {_percent(lost)} risk in the trip"
            lines.append(_row("", "", "", words))
        return lines

    def _common_counts(self) -> list[dict[str, Any]]:
        fewest = _COMMON_SHARE * self.figures["rounds"]
        return [row for row in self.figures["by_true_count"] if row["rounds"] >= fewest]

    def _by_count(self) -> str:
        kind, total = self.game.player.count.kind.capitalize(), self.figures["rounds"]
        lines, rest = [f"{kind}    Rounds     Bet   EV per initial bet   95% interval"], total
        for count, rounds, bet, ev, (low, high), _ in map(dict.values, self._common_counts()):
            lines.append(
                f"{count:+{len(kind)}d}{rounds / total:10.2%}{self._units(bet):8g}{ev:+21.2%}"
                f"   {low:+.2%} to {high:+.2%}"
            )
            rest -= rounds
        if rest:
            lines.append(f"{'others':>{len(kind)}}{rest / total:10.2%}")
        return "\n".join(lines)

    def _source(self) -> str:
        played, shoes, asked = self.figures["rounds"], self.figures["shoes"], self.game.rounds
        rounds = f"{played:,}{f' of {asked:,}' * (played < asked)} round{'s' * (asked > 1)}"
        source = f"{rounds} from {shoes:,} shoe{'s' * (shoes > 1)}, seed {self.game.seed}."
        if not self.game.hardware:
            return source
        runs, ran_out, clocks = map(self.figures.get, ("runs", "ran_out", "clocks"))
        return (
            f"{source}\nPlayed by the {self.game.hardware.geometry}, in {runs:,} "
            f"run{'s' * (runs != 1)}{f' and {clocks:,} clocks' if clocks else ''}. "
            f"{f'{ran_out:,}' if ran_out else 'None'} of the shoes ran out.\n"
            f"Counts beyond {COUNTS[0]:+d} and {COUNTS[-1]:+d} are filed there."
        )


def _row(label: str, value: str, interval: str, words: str) -> str:
    return f"{label:7}{value:>9}   {interval:22} {words}".rstrip()


def _estimate(
    label: str,
    value: float | None,
    interval: Sequence[float | None],
    show: Callable[[float], str],
    words: str,
) -> str:
    """None is a figure without bound."""
    middle, low, high = ("no end" if each is None else show(each) for each in (value, *interval))
    return _row(label, middle, f"{low} to {high}", words)


def _percent(chance: float) -> str:
    return "<0.01%" if chance < 1e-4 else f"{chance:.2%}"
