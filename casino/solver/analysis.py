"""The exact EV of a round under the best play or under a chart."""

from collections.abc import Mapping

import numpy as np

from ...model.cards import ACE, RANKS, TEN, Hand, Shoe, shoe_without
from ..chart import ROWS, UPCARDS, Chart, Play, Row, play_at
from ..rules import Rules
from .dealer import Floats, Indices
from .splits import Split
from .values import FORBIDDEN, HandTree, Values, natural_value, surrender_value, tree_from


def _total_rows(tree: HandTree) -> Indices:
    """Each hand's place in `ROWS`. A lone card has none, and gets that of some other hand."""
    hard, soft = ROWS.index(Row("hard", 4)) - 4, ROWS.index(Row("soft", 12)) - 12
    rows: Indices = np.maximum(tree.total + np.where(tree.soft, soft, hard), 0)
    return rows


def _without(shoes: Floats, rank: int | Indices, cards: int) -> Floats:
    """A deal that the shoe cannot supply gets values too, but no chance."""
    left: Floats = np.maximum(shoes - cards * (np.array(RANKS)[:, None] == rank), 0)
    return left


class RoundAnalysis:
    """Arrays are [hand, upcard], with the upcards in the order of `UPCARDS`."""

    def __init__(self, rules: Rules, shoe: Shoe | Floats | None = None) -> None:
        """`shoe` is by default the full one. An average shoe may hold fractions of cards."""
        self.rules = rules
        self.tree = tree = tree_from(Hand())
        full = np.array(shoe_without(rules.decks) if shoe is None else shoe, float)
        shoes = _without(full[:, None], np.array(UPCARDS), 1)
        self.values = values = Values(tree, UPCARDS, shoes, rules)

        # The rest is for two-card hands alone, which are the rows `dealt` of the tree.
        self.dealt = dealt = tree.levels[2]
        self.cards = [tuple(np.repeat(RANKS, counts).tolist()) for counts in tree.drawn[dealt]]
        self.pairs = {low: at for at, (low, high) in enumerate(self.cards) if low == high}
        self.natural = self.cards.index((ACE, TEN))
        # Each hand's place in `ROWS`: by its total, and with pairs in rows of their own.
        self.total_rows, self.own_rows = _total_rows(tree), _total_rows(tree)
        for pair, at in self.pairs.items():
            self.own_rows[dealt.start + at] = ROWS.index(Row("pair", pair))
        upcard_chances = full[np.array(UPCARDS) - 1] / full.sum()
        self.chances: Floats = upcard_chances * [
            values.chances[0, low - 1]
            * values.chances[tree.next[0, low - 1], high - 1]
            * (1 if low == high else 2)
            for low, high in self.cards
        ]

        may_double = [[rules.may_double(Hand.of(cards))] for cards in self.cards]
        self.double = np.where(may_double, values.double(dealt), FORBIDDEN)
        self.surrender = surrender_value(values.blackjack[dealt], UPCARDS, rules)
        self._splits = {
            pair: Split(pair, UPCARDS, _without(shoes, pair, 2), rules)
            for pair in (RANKS if rules.max_hands > 1 else ())
        }
        self.best_splits = self._by_hand(
            {pair: split.best_value() for pair, split in self._splits.items()}
        )

    def optimal_ev(self) -> float:
        """Each decision is the best for the very cards in the hand."""
        stand, hit = self.values.stand[self.dealt], self.values.hit()[self.dealt]
        return self._ev(np.max([stand, hit, self.double, self.best_splits, self.surrender], axis=0))

    def chart_ev(self, chart: Chart) -> float:
        plays = self.plays_by_hand(chart)
        stands = plays & Play.STAND > 0
        worth = np.where(stands, self.values.stand, self.values.hit(stands))[self.dealt]
        for move, value in (
            (Play.DOUBLE, self.double),
            (Play.SPLIT, self.chart_splits(chart)),
            (Play.SURRENDER, self.surrender),
        ):
            chosen = (plays[self.dealt] & move > 0) & (value != FORBIDDEN)
            worth = np.where(chosen, value, worth)
        return self._ev(worth)

    def chart_splits(self, chart: Chart) -> Floats:
        """The worth of splitting each two-card hand, and playing on by the chart."""
        plays, worth = self._plays(chart), {}
        for pair, split in self._splits.items():
            rows = _total_rows(split.tree)
            rows[split.two_cards[pair - 1]] = ROWS.index(Row("pair", pair))
            doubles = plays[rows[split.two_cards]] & Play.DOUBLE > 0
            worth[pair] = split.value(plays[rows] & Play.STAND > 0, doubles)
        return self._by_hand(worth)

    def plays_by_hand(self, chart: Chart) -> Indices:
        return self._plays(chart)[self.own_rows]

    def _plays(self, chart: Chart) -> Indices:
        return np.array([[play_at(chart, row, up, self.rules) for up in UPCARDS] for row in ROWS])

    def _by_hand(self, by_pair: Mapping[int, Floats]) -> Floats:
        worth = np.full(self.chances.shape, FORBIDDEN)
        for pair, value in by_pair.items():
            worth[self.pairs[pair]] = value
        return worth

    def _ev(self, worth: Floats) -> float:
        blackjack = self.values.blackjack[self.dealt]
        worth[self.natural] = natural_value(blackjack[self.natural], self.rules)
        lost_at_peek = blackjack if self.rules.hole_card else 0
        return float((self.chances * (worth - lost_at_peek)).sum())
