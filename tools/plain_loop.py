"""For the benchmark to compare with: an ordinary compiled loop, one game after another."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from holecard.model.hand.job import Job

Numbers = NDArray[np.int64]


@njit(inline="always")
def _draw(shoe: Numbers, drawn: int, random: int) -> tuple[int, int]:
    """Move a random card of those not drawn to the front. Returns it and the next random state."""
    random = random * 6364136223846793005 + 1442695040888963407
    index = drawn + (((random >> 32) & 0xFFFFFFFF) * (len(shoe) - drawn) >> 32)
    shoe[drawn], shoe[index] = shoe[index], shoe[drawn]
    return shoe[drawn], random


@njit(inline="always")
def _total(hard: int, has_ace: bool) -> tuple[int, int]:
    return (hard + 10, 1) if has_ace and hard <= 11 else (hard, 0)


@njit
def _wins(
    shoe: Numbers,
    player: tuple[int, bool],
    upcard: int,
    policy: Sequence[int],
    dealer_policy: Sequence[int],
    games: int,
) -> int:
    wins, random = 0, 1
    for _ in range(games):
        (hard, has_ace), drawn = player, 0
        mine, soft = _total(hard, has_ace)
        while mine < policy[soft]:
            card, random = _draw(shoe, drawn, random)
            hard, has_ace, drawn = hard + card, has_ace or card == 1, drawn + 1
            mine, soft = _total(hard, has_ace)
        hard, has_ace, theirs, soft = upcard, upcard == 1, 0, 0
        while mine <= 21 and theirs < dealer_policy[soft]:
            card, random = _draw(shoe, drawn, random)
            hard, has_ace, drawn = hard + card, has_ace or card == 1, drawn + 1
            theirs, soft = _total(hard, has_ace)
        wins += mine <= 21 and (theirs > 21 or mine > theirs)
    return wins


def wins(job: Job, games: int) -> int:
    """For a player who follows the policy from the start, and has no natural."""
    shoe = np.repeat(np.arange(1, 11), job.shoe)
    policies = tuple(job.policy), tuple(job.dealer_policy)
    return int(_wins(shoe, tuple(job.player), job.upcard, *policies, games))
