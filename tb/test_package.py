"""The project as it is installed."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = [path.parent.name for path in ROOT.glob("*/__init__.py") if path.parent.name != "tb"]


def source_files(folder):
    return [p for p in (ROOT / folder).rglob("*") if p.is_file() and "__pycache__" not in p.parts]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    checkout = folder / "checkout"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info"))
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--wheel-dir", folder, checkout], check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.mark.slow
@pytest.mark.xdist_group("wheel")
def test_the_wheel_holds_every_source_file(wheel):
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name}
    sources = [path for folder in PACKAGES for path in source_files(folder)]
    assert packed == {f"holecard/{path.relative_to(ROOT)}" for path in sources}


@pytest.mark.slow
@pytest.mark.xdist_group("wheel")
def test_the_wheel_works_away_from_the_checkout_and_explains_a_missing_verilator(wheel, tmp_path):
    venv = tmp_path / "other venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    # The dependencies are borrowed. A folder on PYTHONPATH does not bring the editable install.
    environment = {"HOME": os.environ["HOME"], "PATH": str(tmp_path)}
    environment["PYTHONPATH"] = sysconfig.get_path("purelib")

    def holecard(line):
        command = [venv / "bin/holecard", *line.split()]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert "33.00%" in holecard("odds 10,3 --dealer 7 --seed 1").stdout
    assert holecard("verilog --blocks 2 --out .").returncode == 0
    assert "module holecard(" in (tmp_path / "holecard.v").read_text()
    missing = holecard("odds 10,3 --dealer 7 --backend verilator")
    assert missing.returncode == 1
    assert re.fullmatch("holecard: verilator was not found.*conda install.*\n", missing.stderr)
