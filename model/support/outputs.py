"""Files that a user asked for: checked before the work, and written after it."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Destination = str | os.PathLike[str]


def check_output(destination: Destination) -> Path:
    """A path that can be written. Nothing is created or emptied yet."""
    path = Path(destination)
    with _writing(path):
        if path.exists():
            path.open("a").close()
        else:
            tempfile.TemporaryFile(dir=path.parent).close()
    return path


def check_plot(destination: Destination) -> Path:
    """A path that can be written, and whose ending names a picture format."""
    from matplotlib.backend_bases import FigureCanvasBase  # slow to import

    # PGF is text for LaTeX, and needs LaTeX to write.
    formats = FigureCanvasBase.get_supported_filetypes().keys() - {"pgf"}
    if Path(destination).suffix[1:].lower() not in formats:
        raise InputError(
            f"cannot tell a picture format from {destination}: end it in .png, .svg or .pdf"
        )
    return check_output(destination)


def make_folder(folder: Path) -> None:
    """See that a folder is there, and that files can be made in it."""
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def write_file(destination: Destination, data: bytes | str) -> None:
    """Text is written as UTF-8, with its line ends as they are."""
    with _writing(destination):
        Path(destination).write_bytes(data.encode() if isinstance(data, str) else data)


def write_plot(figure: "Figure", destination: Destination) -> None:
    path, picture = check_plot(destination), io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_file(path, picture.getvalue())


@contextmanager
def _writing(destination: Destination) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {destination}: {error.strerror}") from None
