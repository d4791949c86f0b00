"""How a number of games and one seed become runs of the engine."""

import hashlib
import struct
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import require_whole
from .declaration import AnyGeometry

DEFAULT_GAMES = 12_000_000
MAX_GAMES = 100_000_000_000


class Run(NamedTuple):
    games_per_lane: int
    seed_words: tuple[int, ...]


def games_per_lane(games: int, geometry: AnyGeometry) -> int:
    """Each lane's share of `games`, rounded up."""
    games = require_whole("the number of games", games, 1, MAX_GAMES)
    return -(-games // geometry.total_lanes)


def seed_words(seed: int, run: int, geometry: AnyGeometry) -> tuple[int, ...]:
    # A standard hash gives the same words on every Python, and any run's without the others'.
    stream = hashlib.shake_128(struct.pack("<QQ", seed, run))
    return struct.unpack(f"<{geometry.seed_words}I", stream.digest(4 * geometry.seed_words))


def runs(games: int, seed: int, geometry: AnyGeometry) -> Iterator[Run]:
    """Runs that add up to `games`, none too long for a lane's game counter."""
    share, longest = games_per_lane(games, geometry), geometry.engine.longest_run
    for run, played in enumerate(range(0, share, longest)):
        yield Run(min(share - played, longest), seed_words(seed, run, geometry))
