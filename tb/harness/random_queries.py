"""Apart from `queries.py`, because every bench would wait for Hypothesis to load."""

from hypothesis import assume
from hypothesis import strategies as st

from holecard.model import Action, InputError, Query


@st.composite
def queries(draw):
    rank = st.integers(1, 10)
    threshold = st.none() | st.integers(1, 21)
    count = st.integers(0, draw(st.sampled_from([2, 6, 41])))
    try:
        return Query(
            hand=tuple(draw(st.lists(rank, min_size=2, max_size=3))),
            upcard=draw(rank),
            shoe=tuple(draw(st.lists(count, min_size=10, max_size=10))),
            h17=draw(st.booleans()),
            peek=False,
            action=draw(st.sampled_from(Action)),
            stand_hard=draw(threshold),
            stand_soft=draw(threshold),
        )
    except InputError:
        assume(False)
