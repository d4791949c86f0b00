import runpy

import pytest
from numba.core import config

from tb.model.support import disk_full_at

SOURCE = """
from holecard.model.support.compiled import kernel

@kernel(nogil=True)
def twice(number):
    return 2 * number
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", "")
    monkeypatch.setenv("XDG_CACHE_HOME", "/dev/null/cache")
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "small_kernel.py").write_text(SOURCE)
    return lambda: runpy.run_module("small_kernel", run_name=__name__)["twice"]


def test_a_kernel_is_cached(load, tmp_path):
    assert load()(4) == 8
    assert list(tmp_path.glob("__pycache__/*.nbc"))


def test_a_kernel_runs_where_no_folder_can_be_written(load, tmp_path):
    (tmp_path / "__pycache__").touch()  # a file in its place stops root too
    assert load()(4) == 8


def test_a_kernel_runs_on_a_full_disk(load):
    twice = load()
    with disk_full_at(0):
        assert twice(4) == 8
