"""Files that a user asked for: checked before the work, and written whole or not at all."""

import io
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Destination = str | os.PathLike[str]

_STANDARD_OUTPUT = 1
# Controls other than tab and newline; bytes that were not UTF-8; and two more that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """With escapes for what would steer a terminal or break an SVG. A file's name may hold any."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1].replace(r"\udc", r"\x"), text)


def check_output(destination: Destination) -> Path:
    """A path that can be written. Nothing is created or emptied yet."""
    path = Path(destination)
    with writing(path):
        if not path.exists():
            tempfile.TemporaryFile(dir=_target(path).parent).close()
        elif not path.is_fifo():  # whose reader would take the close for the end
            path.open("a").close()
    return path


def check_distinct(
    outputs: Iterable[Destination | None], inputs: Iterable[Destination | None] = ()
) -> None:
    """Refuse an output that is an input or another output, by whatever name. `None` is neither."""
    taken = {_identity(path): f"the input {path}" for path in inputs if path is not None}
    for path in outputs:
        if path is not None and (identity := _identity(path)):
            if identity in taken:
                raise InputError(f"cannot write {path}: that would overwrite {taken[identity]}")
            taken[identity] = f"the output {path}"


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
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def write_file(destination: Destination, data: bytes | str) -> None:
    """Text is written as UTF-8, with its line ends as they are. A failure leaves the old file."""
    path = check_output(destination)
    content = data.encode(errors="backslashreplace") if isinstance(data, str) else data
    with writing(path):
        target = _target(path)
        if (identity := _identity(path)) and identity == _identity(_STANDARD_OUTPUT):
            # /dev/stdout, sent to a file that holds or will get what is printed too.
            sys.stdout.flush()
            with open(_STANDARD_OUTPUT, "wb", closefd=False) as stream:
                stream.write(content)
        elif not path.exists() or (target.is_file() and os.access(target.parent, os.W_OK)):
            _replace(target, content)
        else:  # a pipe, a device, or a file that can have nothing beside it
            path.write_bytes(content)


def write_plot(figure: "Figure", destination: Destination) -> None:
    path, picture = check_plot(destination), io.BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    write_file(path, picture.getvalue())


@contextmanager
def writing(destination: Destination) -> Iterator[None]:
    """Turns the system's errors into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {destination}: {error.strerror}") from None


def _replace(target: Path, content: bytes) -> None:
    beside = target.with_name(f".holecard-{os.urandom(6).hex()}")
    try:
        with beside.open("xb") as file:
            if target.exists():
                shutil.copymode(target, beside)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        shutil.move(beside, target)  # a rename, unless the file is a mount point, as in a container
    finally:
        beside.unlink(missing_ok=True)


def _target(path: Destination) -> Path:
    """Where any links lead, so that they stay links."""
    return Path(os.path.realpath(path))


def _identity(file: Destination | int) -> Hashable:
    """Equal for two names of one file. `None` for a pipe or a device, which keeps nothing."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return None if isinstance(file, int) else _target(file)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
