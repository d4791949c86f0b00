"""The picture of a convergence study: a panel each for win, tie and loss."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter, PercentFormatter

from ...model import Query
from ...model.cards import RANK_NAMES, format_cards
from ...model.support.figures import add_headings, add_legend, new_figure
from .precision import OUTCOMES, Convergence

_COLOURS = 10  # past this many runs colours repeat, so the legend names no seed


def draw(study: Convergence) -> Figure:
    figure, query = new_figure(8, 8), study.query
    panels = figure.subplots(len(OUTCOMES), sharex=True)
    for axes, outcome in zip(panels, OUTCOMES, strict=True):
        _draw_outcome(axes, study, outcome)
    panels[-1].set_xlabel("Games played (logarithmic)")
    panels[-1].xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    panels[-1].xaxis.set_major_formatter(EngFormatter(sep=""))
    panels[-1].xaxis.set_minor_formatter(NullFormatter())
    handles, labels = panels[0].get_legend_handles_labels()
    add_legend(panels[-1], handles, labels, columns=3)
    title = f"Running odds of {format_cards(query.hand)} against {RANK_NAMES[query.upcard]}"
    add_headings(figure, title, [_assumptions(query)])
    return figure


def _draw_outcome(axes: Axes, study: Convergence, outcome: str) -> None:
    exact = getattr(study.band.exact, outcome)
    first, last = min(run[0].games for run in study.runs), study.runs[0][-1].games
    # A single checkpoint still needs some width to show its band.
    margin = 1 if first < last else 2
    games = np.geomspace(first / margin, last * margin, 200)
    half = np.array([study.band.half_width(outcome, played) for played in games])
    low, high = (exact - half).clip(0), (exact + half).clip(max=1)
    axes.fill_between(games, low, high, color="0.87", label="95% band")
    axes.axhline(exact, color="black", linestyle="--", linewidth=1, zorder=3, label="exact")
    for run in study.runs:
        axes.plot(
            [point.games for point in run],
            [getattr(point, outcome) for point in run],
            linewidth=1.1,
            marker="o" if len(run) == 1 else "",
            label=f"seed {run[0].seed}" if len(study.runs) <= _COLOURS else None,
        )
    axes.set(xscale="log", xlim=(games[0], games[-1]))
    axes.set_ylabel(f"{outcome.title()} (exact {exact:.2%})")
    if not half.any():  # certain or impossible: nothing else sets a scale
        axes.set_ylim(exact - 0.001, exact + 0.001)
        axes.set_yticks([exact])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)


def _assumptions(query: Query) -> str:
    parts = [
        f"{sum(query.shoe)} unseen cards",
        "H17" if query.h17 else "S17",
        "after the peek" if query.peek else "before the peek",
        f"first move: {query.action.name.lower()}",
    ]
    thresholds = ("hard", query.stand_hard), ("soft", query.stand_soft)
    return "; ".join(parts + [f"stand on {kind} {total}" for kind, total in thresholds if total])
