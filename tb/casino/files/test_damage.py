"""Damaging or annotating a file never changes the result without a word."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holecard.casino.files import read_chart, read_deviations
from holecard.model import InputError
from tb.casino.files.samples import CHART, INDICES, PLAYS, TEXT

FILES = {
    "chart": (TEXT, lambda path: read_chart(path), CHART),
    "indices": (INDICES, lambda path: _plays(read_deviations(path)), (PLAYS, 3)),
}
# None of these turns one good cell into another, which no reader could notice.
SCRAPS = ['"', "*", "†", "?", "#", ";", ",", "\n", "\t", "(", "~x", "é", "|", "=", "'"]
REMARKS = [
    "My plays",
    "Dealer hits soft 17, double after split",
    "Soft totals",
    "Pairs",
    "Surrender",
    "Always split aces and 8s",
    "# 16,10,5,stand",
    "see page 12",
    "H = hit",
    "hand,dealer,index,move",
]


def _plays(plays):
    return (set(plays.deviations), plays.insure_at), plays.notes


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    path = tmp_path_factory.mktemp("damage") / "mine.csv"

    def outcome(kind, text):
        """Whether the result is the clean file's, and the notes; None for a refusal."""
        path.write_text(text, encoding="utf-8")
        _, read, clean = FILES[kind]
        try:
            result, notes = read(path)
        except InputError:
            return None
        return result == clean, notes

    return outcome


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_a_stray_sign_is_harmless_named_or_refused(outcome, kind, data):
    text = FILES[kind][0]
    at = data.draw(st.integers(0, len(text)))
    read = outcome(kind, text[:at] + data.draw(st.sampled_from(SCRAPS)) + text[at:])
    assert read is None or read[0] or any("passed over" in note for note in read[1])


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_a_lost_or_doubled_cell_is_harmless_named_or_refused(outcome, kind, data):
    rows = [line.split(",") for line in FILES[kind][0].splitlines()]
    row = data.draw(st.sampled_from(rows))
    at = data.draw(st.integers(0, len(row) - 1))
    row[at : at + 1] = data.draw(st.sampled_from([[], [""], [row[at]] * 2]))
    read = outcome(kind, "\n".join(map(",".join, rows)))
    assert read is None or read[0] or any("passed over" in note for note in read[1])


@pytest.mark.parametrize("kind", FILES)
@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_a_remark_on_a_line_of_its_own_or_in_the_margin_changes_nothing(outcome, kind, data):
    lines = FILES[kind][0].splitlines()
    at, remark = data.draw(st.integers(0, len(lines) - 1)), data.draw(st.sampled_from(REMARKS))
    in_margin = data.draw(st.booleans())
    lines[at] = f'{lines[at]},,"{remark}"' if in_margin else f"{remark}\n{lines[at]}"
    read = outcome(kind, "\n".join(lines))
    assert read is None or read[0]
