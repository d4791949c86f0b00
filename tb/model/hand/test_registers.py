from dataclasses import replace

import pytest

from holecard.model import EngineError
from holecard.model.engine.registers import Register
from holecard.model.hand import registers as reg
from holecard.model.hand.counts import EVENTS, every_event
from tools import register_reference


@pytest.mark.parametrize(
    ("offset", "cause"), [(0x30, "num_wins"), (0x251, "word"), (0x400, "word")]
)
def test_a_new_register_needs_a_word_of_its_own(offset, cause):
    with pytest.raises(ValueError, match=f"newcomer.*{cause}"):
        replace(reg.MAP, counters=(*reg.MAP.counters, Register("newcomer", offset, "")))


@pytest.mark.parametrize("events", [{"games": 1}, {**EVENTS, "newcomer": 1}])
def test_a_half_added_counter_is_named(events):
    with pytest.raises(EngineError, match=r"the twin (does not count .*wins|counts newcomer)"):
        every_event("the twin", events)


def test_the_docs_are_current():
    for name, page in register_reference.PAGES.items():
        assert (register_reference.DOCS / name).read_text() == page, "run make docs"
