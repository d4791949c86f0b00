"""How the engine's running estimates close in on the exact odds."""

import random
from collections.abc import Iterator
from dataclasses import replace

from ...hps import Driver, ModelBus
from ...model import Counts, Estimate, Geometry, Query
from ...model.engine import plan
from ...model.errors import require_whole
from ...model.hand.odds import estimate
from ...model.support.outputs import Destination, check_plot, write_plot
from ...model.support.work import MAX_SEED, Progress, choose_seed, stage
from .precision import Band, Convergence

MAX_RUNS = 100

# Checkpoints are evenly spaced on a logarithmic axis, over the last few powers of ten.
_DECADES = 3
_CHECKPOINTS_A_DECADE = 16


def run_convergence(
    query: Query,
    games: int = plan.DEFAULT_GAMES,
    runs: int = 5,
    *,
    driver: Driver | None = None,
    seed: int | None = None,
    plot: Destination | None = None,
    progress: Progress | None = None,
) -> Convergence:
    """Play `games` for each of `runs` seeds, counting up from `seed`, by default on the model."""
    runs = check_runs(runs)
    if plot is not None:
        check_plot(plot)
    seed, driver = choose_seed(seed), driver or Driver(ModelBus())
    totals = checkpoints(games, driver.geometry)
    seeds = [(seed + run) % (MAX_SEED + 1) for run in range(runs)]
    estimates = [
        list(_running_estimates(driver, query, totals, own_seed, stage(progress, run, runs)))
        for run, own_seed in enumerate(seeds)
    ]
    study = Convergence(query, Band.of(query), estimates)
    if plot is not None:
        save_plot(study, plot)
    return study


def save_plot(study: Convergence, destination: Destination) -> None:
    from .plot import draw  # matplotlib is slow to import

    write_plot(draw(study), destination)


def check_runs(runs: int) -> int:
    return require_whole("the number of runs", runs, 1, MAX_RUNS)


def checkpoints(games: int, geometry: Geometry) -> list[int]:
    """Rising totals of games, each a whole number a lane. The last covers `games`."""
    share = plan.games_per_lane(games, geometry)
    steps = range(_DECADES * _CHECKPOINTS_A_DECADE + 1)
    shares = {max(1, round(share / 10 ** (step / _CHECKPOINTS_A_DECADE))) for step in steps}
    return [each * geometry.total_lanes for each in sorted(shares)]


def _running_estimates(
    driver: Driver, query: Query, totals: list[int], seed: int, progress: Progress | None
) -> Iterator[Estimate]:
    # The peek changes no count. With it, the driver would refuse a short batch in which the
    # dealer had nothing but blackjacks.
    unpeeked = replace(query, peek=False)
    batch_seeds, counts = random.Random(seed), Counts()

    def report(played_in_batch: int, _batch: int) -> None:
        if progress:
            progress(counts.games + played_in_batch, totals[-1])

    for total in totals:
        batch = driver.odds(unpeeked, total - counts.games, batch_seeds.getrandbits(64), report)
        counts += batch.counts
        nothing_counted = query.peek and counts.dealer_blackjacks == counts.games
        if not nothing_counted or total == totals[-1]:
            yield estimate(query, counts, seed)
