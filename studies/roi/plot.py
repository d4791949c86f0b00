"""The picture of the returns: one strategy's histogram, or several strategies' curves."""

import math
import textwrap
from collections.abc import Mapping
from itertools import cycle, product
from statistics import NormalDist

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ...model.support.figures import add_headings, add_legend

# For each strategy: its trials' rates of return, their mean and their standard deviation.
Results = Mapping[str, tuple[list[float], float, float]]

_MOST_BARS = 50
_FEW_HANDS = 4
_CURVE_SDS = 4
_LINE = 72  # letters of a label that fit across the figure
_HALF_LINE = 42  # the longest label that leaves room for another beside it
_INCHES_A_LINE = 0.21


def show(results: Results, hands: int, caption: str) -> None:
    from matplotlib import pyplot  # only pyplot opens a window

    figure = draw(pyplot.figure(figsize=(8, 5), layout="constrained"), results, hands, caption)
    pyplot.show()
    if not pyplot.isinteractive():
        pyplot.close(figure)


def draw(figure: Figure, results: Results, hands: int, caption: str) -> Figure:
    axes = figure.subplots()
    if len(results) == 1:
        ((name, (rates, mean, std)),) = results.items()
        title = f"Return of the {name} strategy: {_summary(mean, std)}"
        edges = _bar_edges(rates, hands)
        axes.hist(rates, edges, density=True, alpha=0.6, label="Trials")
        _curve(axes, mean, std, "C1", "-").set_label("Normal curve")
        axes.legend()
    else:
        title = "Return by strategy, as normal curves"
        styles = cycle(product(("-", "--", ":"), (f"C{index}" for index in range(10))))
        curves = [
            _curve(axes, mean, std, colour, dashes)
            for (_, mean, std), (dashes, colour) in zip(results.values(), styles, strict=False)
        ]
        labels = [f"{name}: {_summary(mean, std)}" for name, (_, mean, std) in results.items()]
        _add_legend(figure, curves, labels)
    add_headings(figure, title, caption.splitlines())
    axes.set(xlabel="Return of a trial (% of the amount wagered)", ylabel="Density (per point)")
    axes.set_ylim(bottom=0)
    axes.set_axisbelow(True)
    axes.grid(alpha=0.3)
    return figure


def _add_legend(figure: Figure, curves: list[Line2D], labels: list[str]) -> None:
    """Below the axes, in room of its own, however many names there are."""
    columns = 2 if max(map(len, labels)) <= _HALF_LINE else 1
    labels = [textwrap.fill(label, _LINE) for label in labels]
    add_legend(figure.axes[0], curves, labels, columns)
    lines = sum(label.count("\n") + 1 for label in labels)
    figure.set_figheight(figure.get_figheight() + _INCHES_A_LINE * lines / columns)


def _summary(mean: float, std: float) -> str:
    return f"mean {mean:+.2f}%, SD {std:.2f}%"


def _curve(axes: Axes, mean: float, std: float, colour: str, dashes: str) -> Line2D:
    if not std:
        return axes.axvline(mean, color=colour, linestyle=dashes)
    rates = mean + std * np.linspace(-_CURVE_SDS, _CURVE_SDS, 201)
    densities = list(map(NormalDist(mean, std).pdf, rates))
    return axes.plot(rates, densities, color=colour, linestyle=dashes)[0]


def _bar_edges(rates: list[float], hands: int) -> list[float]:
    """Returns move in steps of half a bet. Bars of unequal numbers of steps would look jagged."""
    step = 50 / hands
    low, high = round(min(rates) / step), round(max(rates) / step)
    bars = min(_MOST_BARS, 5 + math.isqrt(len(rates)))
    # An even number, since half bets come only from naturals, and whole ones are more common.
    # A few hands have so few outcomes that each gets its own bar.
    steps_a_bar = 1 if hands <= _FEW_HANDS else 2 * ((high - low) // (2 * bars) + 1)
    return [(edge - 0.5) * step for edge in range(low, high + steps_a_bar + 1, steps_a_bar)]
