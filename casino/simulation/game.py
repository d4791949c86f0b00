"""All that decides which cards are dealt and how they are played. The bets do not."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import TYPE_CHECKING

from ...model.support.work import Progress
from ..player import Player
from ..rules import Rules
from .hardware import Hardware
from .table import Table
from .tally import Tally

if TYPE_CHECKING:
    from .simulator import Simulator

# A best ramp is fitted to as many rounds again, within these.
FEWEST_TO_FIT, MOST_TO_FIT = 20_000_000, 200_000_000


@dataclass
class Game:
    rules: Rules
    table: Table
    player: Player
    rounds: int
    seed: int
    threads: int
    hardware: Hardware | None = None  # plays in place of the software
    tally: Tally | None = field(default=None, init=False)  # what has been played so far
    _other_rounds: Tally | None = field(default=None, init=False)

    @property
    def rounds_to_fit(self) -> int:
        # A simulated engine may take a minute for a million.
        return min(max(self.rounds, 0 if self.hardware else FEWEST_TO_FIT), MOST_TO_FIT)

    def play(self, progress: Progress | None, fitting: bool) -> None:
        """With `fitting`, `other_rounds` are played first."""
        done, total = 0, self.rounds + fitting * self.rounds_to_fit

        def reporting(batches: Iterator[Tally]) -> Iterator[Tally]:
            nonlocal done
            for batch in batches:
                yield batch
                done += batch.rounds
                if progress:
                    progress(min(done, total), total)

        if fitting:
            self._other_rounds = reduce(Tally.plus, reporting(self._batches(to_fit=True)))
        for batch in reporting(self._batches(to_fit=False)):
            self.tally = self.tally.plus(batch) if self.tally else batch

    def other_rounds(self) -> Tally:
        """To fit a ramp to: on the rounds that it was fitted to, its figures would flatter it."""
        if self._other_rounds is None:
            self._other_rounds = reduce(Tally.plus, self._batches(to_fit=True))
        return self._other_rounds

    @cached_property
    def _simulator(self) -> "Simulator":
        from .simulator import Simulator  # Numba is slow to import

        return Simulator(self.rules, self.table, self.player)

    def _batches(self, to_fit: bool) -> Iterator[Tally]:
        rounds, series = (self.rounds_to_fit, [1]) if to_fit else (self.rounds, [])
        if self.hardware:
            return self.hardware.batches(rounds, self.seed, *series)
        return self._simulator.batches(rounds, self.seed, self.threads, *series)
