"""Plays whole shoes on every core."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from ...model.cards import RANKS, shoe_without
from ...model.engine.plan import MAX_GAMES
from ...model.errors import require_whole
from ...model.support.work import Progress, cpu_count
from ..counting.counts import TAG_SCALE, TRUE_COUNTS
from ..counting.deviations import plays_by_count
from ..player import Player
from ..rules import Rules
from .kernel import Betting, Machine, play_shoes
from .machine import build_machine
from .results import Results

MAX_THREADS = 1024

# A batch's cards follow from the seed and its number alone, whichever thread plays it.
BATCH_ROUNDS = 1_000_000


@dataclass(frozen=True)
class Simulation:
    rules: Rules
    player: Player
    rounds: int
    seed: int
    penetration: float = 0.75  # from 0 to 1
    threads: int | None = None  # None is one for each core

    def __post_init__(self) -> None:
        require_whole("the number of rounds", self.rounds, 1, MAX_GAMES)
        if self.threads is not None:
            require_whole("the number of threads", self.threads, 1, MAX_THREADS)

    @property
    def cut(self) -> int:
        """The cards dealt after which no new round begins."""
        return round(52 * self.rules.decks * self.penetration)


def machine_for(rules: Rules, player: Player) -> Machine:
    plays = partial(plays_by_count, player.chart, player.deviations, rules)
    return build_machine(rules, plays, player.insure_at)


def betting_for(player: Player) -> Betting:
    """In units of the minimum bet."""
    tags = np.array([0, *(int(tag * TAG_SCALE) for tag in player.tags)], np.int64)
    return Betting(tags, TAG_SCALE, np.array(player.bets.units) / player.bets.minimum)


class Simulator:
    def __init__(self, simulation: Simulation) -> None:
        """Does the slow preparations: on first use, that is compiling."""
        rules, player = simulation.rules, simulation.player
        self._simulation = simulation
        self._machine, self._betting = machine_for(rules, player), betting_for(player)
        self._shoe = np.repeat(np.array(RANKS, np.uint32), shoe_without(rules.decks))
        self._nothing = self._play(0, 0)

    def _play(self, batch: int, rounds: int) -> Results:
        machine, betting, simulation = self._machine, self._betting, self._simulation
        stream = np.random.SFC64(np.random.SeedSequence(simulation.seed, spawn_key=(batch,)))
        words, cards = stream.state["state"]["state"], self._shoe.copy()
        tally, sums = play_shoes(machine, betting, cards, 0, simulation.cut, rounds, words)
        return Results(TRUE_COUNTS, betting.bets, machine.payoffs, tally, sums)

    def run(self, progress: Progress = lambda played, total: None) -> Results:
        """After Ctrl-C the results hold fewer rounds than were asked for: those played so far."""
        rounds, threads = self._simulation.rounds, self._simulation.threads or cpu_count()
        batches = enumerate(min(left, BATCH_ROUNDS) for left in range(rounds, 0, -BATCH_ROUNDS))
        results, pool = self._nothing, ThreadPoolExecutor(threads)
        # Only a few batches are in hand at a time, and they are added in order.
        playing: deque[Future[Results]] = deque()
        try:
            playing.extend(pool.submit(self._play, *each) for each in islice(batches, 2 * threads))
            while playing:
                results = results.plus(playing.popleft().result())
                playing.extend(pool.submit(self._play, *each) for each in islice(batches, 1))
                progress(results.rounds, rounds)
        except KeyboardInterrupt:
            if not results.rounds:
                raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return results
