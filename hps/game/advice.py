"""What the engine says about each legal move."""

import hashlib
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ...model.cards import RANKS
from ...model.errors import EngineError, InputError
from ...model.hand.odds import Estimate, estimate
from ...model.hand.query import Query
from ...model.rules import Action, default_policy
from ...model.support.work import Progress
from ..driver import Driver


@dataclass(frozen=True)
class Advice:
    by_move: dict[Action, Estimate]

    @property
    def best(self) -> list[Action]:
        """The move of the highest EV, then any that the games cannot tell from it at 95%."""
        first, *others = sorted(self.by_move, key=lambda move: -self.by_move[move].ev)
        return [first, *(move for move in others if self._too_close(first, move))]

    @property
    def odds(self) -> Estimate:
        return self.by_move[self.best[0]]

    @property
    def likeliest_cards(self) -> list[tuple[str, float]]:
        hit = self.by_move.get(Action.HIT)
        chances = [item for item in hit.next_card.items() if item[1]] if hit else []
        return sorted(chances, key=lambda item: -item[1])[:5]

    def _too_close(self, *moves: Action) -> bool:
        better, worse = (self.by_move[move] for move in moves)
        margin = math.hypot(*(odds.ci95["ev"].high - odds.ev for odds in (better, worse)))
        return better.ev - worse.ev <= margin


def _hit_takes_one_card(query: Query) -> bool:
    policy = default_policy(query.upcard)
    return all(policy.stands(query.player.plus(rank)) for rank in RANKS)


class Advisor:
    """Asks the engine. One that could not be started gives its reason at every request."""

    def __init__(self, connect: Callable[[], Driver], games: int, seed: int) -> None:
        self._games, self._seed = games, seed
        self._runs = 0
        self.failure = ""
        try:
            self._driver = connect()
            # The model's first run loads its compiled code: pay for that before the first card.
            # An engine that fails here gets another chance at the first decision.
            with suppress(EngineError):
                self._driver.odds(Query.parse("10,3", "7"), games=1, seed=0)
        except (EngineError, ImportError, OSError) as error:
            self.failure = str(error)

    def advise(self, query: Query, moves: Sequence[Action], progress: Progress) -> Advice:
        """Raises `EngineError`."""
        if self.failure:
            raise EngineError(self.failure)
        # Such a hit plays the very games of a double, for half the stake.
        double_is_hit = Action.DOUBLE in moves and _hit_takes_one_card(query)
        runs = [move for move in moves if not (double_is_hit and move == Action.DOUBLE)]
        by_move: dict[Action, Estimate] = {}

        def report(played: int, total: int) -> None:
            progress(len(by_move) * total + played, len(runs) * total)

        for move in runs:
            asked = replace(query, action=move)
            try:
                by_move[move] = self._driver.odds(asked, self._games, self._next_seed(), report)
            except InputError as error:  # so few games that the dealer had blackjack in all
                raise EngineError(str(error)) from None
        if double_is_hit:
            hit, doubled = by_move[Action.HIT], replace(query, action=Action.DOUBLE)
            by_move[Action.DOUBLE] = estimate(doubled, hit.counts, hit.seed, hit.clocks)
        return Advice(by_move)

    def _next_seed(self) -> int:
        """Each run has its own, which makes their errors independent."""
        self._runs += 1
        digest = hashlib.shake_128(f"{self._seed} {self._runs}".encode()).digest(8)
        return int.from_bytes(digest, "little")
