"""What every plot has in common. Figures are drawn without pyplot, so they need no display."""

from os import PathLike
from pathlib import Path

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from ..errors import InputError


def new_figure(width: float = 8, height: float = 5) -> Figure:
    return Figure(figsize=(width, height), dpi=110, layout="constrained")


def check_format(path: str | PathLike[str]) -> None:
    # PGF is text for LaTeX, and needs LaTeX to write.
    formats = sorted(FigureCanvasBase.get_supported_filetypes().keys() - {"pgf"})
    if Path(path).suffix.lower().lstrip(".") not in formats:
        raise InputError(f"cannot tell a picture format from {path}: end it in .png, .svg or .pdf")


def save(figure: Figure, path: str | PathLike[str]) -> None:
    check_format(path)
    try:
        figure.savefig(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
