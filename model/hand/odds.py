"""From the engine's counters to chances, expected value and their uncertainty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..cards import RANK_NAMES, RANKS
from ..errors import InputError
from ..rules import NATURAL_PAYS, Action
from ..statistics import Interval, normal_interval, wilson_interval
from .counts import Counts
from .query import Query


@dataclass(frozen=True)
class Odds:
    win: float
    tie: float
    loss: float
    ev: float  # per initial bet
    next_card: dict[str, float]  # all zero if the player takes no card


@dataclass(frozen=True)
class Estimate(Odds):
    """Odds from simulated games."""

    games: int
    seed: int
    counts: Counts
    ci95: dict[str, Interval]  # for "win", "tie", "loss" and "ev"
    clocks: int | None  # None where there is no clock, as in the model


class _Result(NamedTuple):
    name: str
    weight: float
    payoff: float


def _results(
    query: Query, wins: float, ties: float, losses: float, dealer_blackjacks: float
) -> list[_Result]:
    """The ways in which the query's game can end, each with its count or probability."""
    stake = 2 if query.action == Action.DOUBLE else 1
    paid_as_natural = query.natural and query.action in (Action.BASIC, Action.STAND)
    results = [
        _Result("win", wins, NATURAL_PAYS if paid_as_natural else stake),
        _Result("tie", ties, 0),
        _Result("loss", losses, -stake),
    ]
    if not query.peek:
        # The peek comes before the player's move, so only the first bet is at stake.
        name, payoff = ("tie", 0) if query.natural else ("loss", -1)
        results.append(_Result(name, dealer_blackjacks, payoff))
    return results


def odds_from(
    query: Query,
    wins: float,
    ties: float,
    losses: float,
    dealer_blackjacks: float,
    cards: Sequence[float],
) -> Odds:
    """Odds from counts of games, or from probabilities in their place."""
    results = _results(query, wins, ties, losses, dealer_blackjacks)
    total, drawn = sum(result.weight for result in results), sum(cards)
    win, tie, loss = (
        sum(result.weight for result in results if result.name == name) / total
        for name in ("win", "tie", "loss")
    )
    ev = sum(result.weight * result.payoff for result in results) / total
    next_card = {RANK_NAMES[rank]: cards[rank - 1] / drawn if drawn else 0.0 for rank in RANKS}
    return Odds(win, tie, loss, ev, next_card)


def estimate(query: Query, counts: Counts, seed: int, clocks: int | None = None) -> Estimate:
    losses = counts.games - counts.wins - counts.ties - counts.dealer_blackjacks
    weights = (counts.wins, counts.ties, losses, counts.dealer_blackjacks)
    results = _results(query, *weights)
    trials = sum(result.weight for result in results)
    if not trials:
        raise InputError(
            f"the dealer had a blackjack in all {counts.games:,} games, "
            "which leaves none for the odds after the peek; play more games"
        )
    odds = odds_from(query, *weights, counts.cards)
    ci95 = {name: wilson_interval(getattr(odds, name), trials) for name in ("win", "tie", "loss")}
    spread = math.sqrt(sum(result.weight * (result.payoff - odds.ev) ** 2 for result in results))
    ci95["ev"] = normal_interval(odds.ev, spread / trials)
    return Estimate(
        **vars(odds), games=counts.games, seed=seed, counts=counts, ci95=ci95, clocks=clocks
    )
