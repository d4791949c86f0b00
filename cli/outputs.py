"""Types for flags that name a file to write, so that a bad path is refused before the work."""

import argparse
import tempfile
from pathlib import Path

from ..model.errors import InputError


def output_file(text: str) -> Path:
    """A path that can be written. Nothing is created or emptied yet."""
    path = Path(text)
    try:
        with path.open("a") if path.exists() else tempfile.TemporaryFile(dir=path.parent):
            return path
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot write {text}: {error.strerror}") from None


def plot_file(text: str) -> Path:
    from ..model.support.figures import check_format  # matplotlib is slow to import

    try:
        check_format(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return output_file(text)
