"""What every plot has in common. Figures are drawn without pyplot, so they need no display."""

import textwrap
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .outputs import printable

_TITLE_LETTERS_AN_INCH, _CAPTION_LETTERS_AN_INCH = 8, 15


def new_figure(width: float = 8, height: float = 5) -> Figure:
    return Figure(figsize=(width, height), dpi=110, layout="constrained")


def add_headings(figure: Figure, title: str, caption: Sequence[str]) -> None:
    """A title above, and below it all a caption, whose lines say what was assumed."""

    def fitted(lines: Sequence[str], letters_an_inch: int) -> str:
        width = int(letters_an_inch * figure.get_figwidth())
        return "\n".join(textwrap.fill(printable(line), width) for line in lines)

    # Either may hold the user's text, so a dollar sign starts no formula.
    above = fitted([title], _TITLE_LETTERS_AN_INCH)
    figure.suptitle(above, fontsize=13, fontweight="bold", parse_math=False)
    below = fitted(caption, _CAPTION_LETTERS_AN_INCH)
    figure.supxlabel(below, fontsize=8.5, color="#444444", x=0.01, ha="left", parse_math=False)


def add_legend(axes: Axes, handles: Sequence[Artist], labels: Sequence[str], columns: int) -> None:
    """Between the lowest axes and the caption."""
    labels = list(map(printable, labels))
    legend = axes.legend(
        handles,
        labels,
        ncols=columns,
        frameon=False,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        borderaxespad=4,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
