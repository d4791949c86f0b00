from itertools import combinations, islice

import numpy as np
import pytest

from holecard.model.engine import lfsr

# GSL seeds taus113 from 1 by repeated multiplication, discards ten words, and tests the 1000th
# after them against this value (rng/taus113.c and rng/test.c).
GSL_STATE = tuple(pow(69069, n, 1 << 32) for n in (1, 2, 3, 4))
GSL_1000TH = 1925420673


def test_generator_is_gsl_taus113():
    assert next(islice(lfsr.words(GSL_STATE), 10 + 1000, None)) == GSL_1000TH


def test_mixer_is_murmur3s_finaliser():
    # MurmurHash3_x86_32 of no bytes is the finaliser of the seed: these are its known answers.
    for seed, digest in (1, 0x514E28B7), (0xFFFFFFFF, 0x81F16F39):
        assert lfsr.mix((seed - 3 * 0x9E3779B9) % 2**32, position=2) == digest | 1 << 31


@pytest.mark.slow
@pytest.mark.parametrize(
    "seeds",
    [[0] * 240, [7] * 240, [2**32 - 1] * 240, list(range(240)), [n % 2 for n in range(240)]],
    ids=["zero", "equal", "all ones", "counting", "tiny"],
)
def test_poor_seeds_give_sound_distinct_streams(seeds):
    length = 2000
    states = [lfsr.first_state(seeds, block) for block in range(60)]
    streams = np.array([list(islice(lfsr.words(state), length)) for state in states])
    assert all(z for state in states for z in state)
    assert all(set(a[:50]).isdisjoint(b[:50]) for a, b in combinations(streams.tolist(), 2))

    # 1,920 bit balances and 1,770 correlations, each within 5 standard errors.
    ones = (streams[:, :, None] >> np.arange(32) & 1).mean(axis=1)
    assert abs(ones - 0.5).max() < 5 * 0.5 / length**0.5
    correlations = np.corrcoef(streams % 1024) - np.eye(60)
    assert abs(correlations).max() < 5 / length**0.5
