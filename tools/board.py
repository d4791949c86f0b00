"""Pack the commands into one file that runs on the board's bare Python."""

import io
import os
import shutil
import stat
import sys
import tempfile
import time
import zipapp
from pathlib import Path

from holecard.cli import options
from holecard.cli.main import Parser, exit_status
from holecard.model.support.outputs import make_folder, write_file

ROOT = Path(__file__).parents[1]
FOLDERS = ("cli", "hps", "model")
OLDEST_PYTHON = (3, 10)

# Any Python can parse this, 2.7 included, and so say that it is too old.
_MAIN = """\
import sys

if sys.version_info < {oldest}:
    sys.exit(
        "holecard: this is Python %d.%d, and the board file needs %d.%d or later. "
        "Without one, use the C example." % (sys.version_info[:2] + {oldest})
    )

from holecard.cli import start

sys.exit(start(backend="board", board_base={base:#x}))
"""


def build(out: Path, base: int = 0) -> None:
    with tempfile.TemporaryDirectory() as name:
        staging = Path(name)
        for folder in FOLDERS:
            ignore = shutil.ignore_patterns("__pycache__", ".*")
            shutil.copytree(ROOT / folder, staging / "holecard" / folder, ignore=ignore)
        shutil.copy(ROOT / "LICENSE", staging)
        # Not a namespace package, which would mix with a holecard installed on the board.
        (staging / "holecard/__init__.py").touch()
        (staging / "__main__.py").write_text(_MAIN.format(oldest=OLDEST_PYTHON, base=base))
        # A zip file records modes and local times. Fixed ones make the same bytes every time.
        moment = time.mktime((2000, 1, 1, 12, 0, 0, 0, 0, -1))
        for path in staging.rglob("*"):
            path.chmod(0o755 if path.is_dir() else 0o644)
            os.utime(path, (moment, moment))
        archive = io.BytesIO()
        zipapp.create_archive(staging, archive, "/usr/bin/env python3", compressed=True)
    make_folder(out.parent)
    write_file(out, archive.getvalue())
    if out.is_file():
        out.chmod(out.stat().st_mode | stat.S_IXUSR)


def main() -> None:
    parser = Parser(prog="python -m tools.board", description=__doc__)
    options.add_base(parser)
    parser.add_argument("--out", type=Path, default=Path("build/holecard.pyz"), metavar="FILE")
    args = parser.parse_args()
    build(args.out, args.base or 0)
    print(f"Wrote {args.out}. It needs Python {'.'.join(map(str, OLDEST_PYTHON))} or later.")


if __name__ == "__main__":
    sys.exit(exit_status(main))
