"""Whatever the last release had or gave, this code has or gives. It may have more."""

import json

import pytest

from tb.released import record

RELEASED = json.loads(record.RECORD.read_text())


def assert_kept(then, now, where):
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{where} has lost {key}"
            assert_kept(value, now[key], f"{where}/{key}")
        if where.endswith("/parameters"):
            required = [key for key in now if key not in then and "default" not in now[key]]
            assert not required, f"{where} asks for more"
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, pair in enumerate(zip(then, now, strict=True)):
            assert_kept(*pair, f"{where}/{index}")
    else:
        # A sum's last digits depend on the processor's vector width.
        assert now == (pytest.approx(then, rel=1e-9) if isinstance(then, float) else then), where


@pytest.mark.parametrize("surface", record.SURFACES, ids=lambda surface: surface.__name__)
def test_the_surface_is_kept(surface):
    assert_kept(RELEASED[surface.__name__], json.loads(json.dumps(surface())), surface.__name__)


@pytest.mark.slow
@pytest.mark.parametrize("line", record.SEEDED)
def test_a_command_gives_what_it_gave(line):
    assert_kept(RELEASED[line], record.seeded(line), line)
