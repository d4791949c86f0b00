"""The check on a `plot=` argument, made before the work that the plot would show."""

import os
from pathlib import Path

from ..model.errors import InputError

Destination = str | os.PathLike[str]


def check_destination(plot: Destination | None) -> None:
    if plot is None:
        return
    from ..model.support.figures import check_format  # matplotlib is slow to import

    check_format(plot)
    path = Path(plot)
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"cannot write {path}: it is a folder, or read-only")
