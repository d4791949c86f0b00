"""The player: a chart, a count, bets and index plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from .chart import Chart
from .counting.bets import Bets, minimum_warning
from .counting.counts import HI_LO, check_true_count, is_balanced, order_warning, parse_tags
from .counting.deviations import Deviation, suited_to
from .files import HI_LO_FILE, IndexPlays, read_chart, read_deviations
from .rules import Rules
from .solver.analysis import RoundAnalysis
from .solver.optimal import best_chart

DEFAULT_SPREAD = "1-8"


@dataclass(frozen=True)
class Player:
    chart: Chart
    tags: tuple[Decimal, ...] = HI_LO
    bets: Bets = field(default_factory=Bets)
    deviations: Sequence[Deviation] = ()
    insure_at: int | None = None

    def __post_init__(self) -> None:
        if self.insure_at is not None:
            check_true_count("the true count to insure at", self.insure_at)


def player_for(
    rules: Rules,
    *,
    chart: Path | None = None,
    count: str | None = None,
    spread: str | None = None,
    ramp: str | None = None,
    min_bet: float | None = None,
    deviations: str | None = None,
    insure_at: int | None = None,
) -> tuple[Player, list[str]]:
    """The player that these describe, and notes on how they were understood."""
    tags, bets, plays, notes = HI_LO, Bets(), IndexPlays(), []
    if count is not None:
        tags = parse_tags(count)
        if ramp is not None:
            bets = Bets.ramp(ramp, min_bet)
            notes += minimum_warning(ramp) if min_bet is None else []
        else:
            bets = Bets.spread(DEFAULT_SPREAD if spread is None else spread)
        notes += order_warning(tags)
        if not is_balanced(tags):
            notes.append("the tags do not add up to 0 over a deck, so the true count drifts")
    if deviations is not None:
        built_in = deviations.lower() == "hi-lo"
        plays = read_deviations(HI_LO_FILE if built_in else Path(deviations))
        notes += plays.notes
        if built_in:
            suited, left_out = suited_to(rules, plays.deviations)
            plays = plays._replace(deviations=tuple(suited))
            notes += left_out
        if built_in and tags != HI_LO:
            notes.append("the hi-lo index plays were worked out for Hi-Lo's tags, not for these")
    if chart:
        cells, filled_in = read_chart(chart, may_split=rules.max_hands > 1)
        notes += filled_in
    else:
        cells = best_chart(RoundAnalysis(rules))
    insure_at = plays.insure_at if insure_at is None else insure_at
    return Player(cells, tags, bets, plays.deviations, insure_at), notes
