"""Random jobs, for checking an engine. Any words make a strategy, however foolish."""

import random

from . import strategy
from .job import DECK, Job
from .strategy import SHIFTS, Cell, Rate, pack


def random_job(seed: int, shuffles: int = 1, most_decks: int = 8) -> Job:
    """Its counts spread over all the bins and beyond, and some of its shoes run out."""
    rng = random.Random(seed)

    def below(limit: int) -> int:
        return int(rng.random() * limit)  # only `random` is the same in every Python

    def moves(chance: float) -> int:
        return (rng.random() < chance) + 2 * (rng.random() < chance)

    def cell() -> Cell:
        return Cell(
            below(64) - 32, moves(0.45), moves(0.8), below(24) - 12, moves(0.3), moves(0.08)
        )

    def rate() -> Rate:
        scale = below(len(SHIFTS))
        return Rate(below(1 << min(SHIFTS[scale] + 1, 17)), scale, below(2))

    words = [pack(cell()) for _ in range(strategy.RATES_AT)]
    words += [pack(rate()) for _ in range(strategy.RATES_AT, strategy.TAGS_AT)]
    widest = 1 << 1 + below(strategy.TAG_BITS)
    tags = (below(widest) - widest // 2 for _ in range(strategy.TAGS_AT, strategy.WORDS))
    words += [tag % (1 << strategy.WORD_BITS) for tag in tags]
    decks = 1 + below(most_decks)
    return Job(
        shuffles=shuffles,
        decks=decks,
        behind_cut=below(DECK * decks // 2) if below(3) else below(8),
        hole_card=seed % 2,
        h17=below(2),
        das=below(2),
        splits=min(below(6), 3),
        ace_splits=below(4),
        hit_split_aces=below(2),
        early_surrender=below(2),
        start=below(80) - 40,
        rounding=below(3),
        insure_at=below(16) - 8,
        words=tuple(words),
    )
