"""95% confidence intervals."""

import math
from statistics import NormalDist
from typing import NamedTuple

Z95 = NormalDist().inv_cdf(0.975)


class Interval(NamedTuple):
    low: float
    high: float


def normal_interval(mean: float, standard_error: float) -> Interval:
    return Interval(mean - Z95 * standard_error, mean + Z95 * standard_error)


def students_factor(samples: int) -> float:
    """How much wider Student's t makes the interval of a mean. From 30 samples, within 0.01%."""
    freedom, square = samples - 1, Z95**2
    return 1 + (square + 1) / (4 * freedom) + (5 * square**2 + 16 * square + 3) / (96 * freedom**2)


def wilson_interval(share: float, trials: float) -> Interval:
    """The score interval, which stays sensible at shares of 0 and 1."""
    pull = Z95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Interval(0.0 if share == 0 else centre - half, 1.0 if share == 1 else centre + half)
