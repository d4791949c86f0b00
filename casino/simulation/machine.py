"""A round as a machine that takes one card a step, built from the rules and the player's plays.

Cards come as at a table: the player's first, the upcard, the player's second, the hole card.
`_Round` says in plain Python what each card leads to, and `build_machine` visits every state to
make the steps that `kernel.py` runs.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np

from ...model.cards import ACE, RANKS, TEN, Hand, is_natural
from ...model.rules import dealer_policy
from ..chart import Play, Row
from ..rules import MAX_SPLIT_HANDS, Rules
from .kernel import BUST, HAND_DONE, IF_COUNT, RESPLIT, SETTLE, SPLIT, Machine

# The plays for a row and an upcard, each from its true count up, highest first. The last count
# is not used.
PlaysByCount = Callable[[Row, int], Sequence[tuple[float, Play]]]

# A player's finished hand is its total, or `BUST`, or one of these.
_NATURAL, _SURRENDERED, _SPLIT_HANDS, _ALL_BUST = range(-5, -1)
_DEALER_BUST, _DEALER_BLACKJACK = 0, 22

# Every hand doubled, and insurance won or lost.
_FEWEST_HALF_BETS, _MOST_HALF_BETS = -4 * MAX_SPLIT_HANDS - 1, 4 * MAX_SPLIT_HANDS + 2


class _Awaits(IntEnum):
    FIRST_CARD = 0
    UPCARD = 1
    SECOND_CARD = 2
    HOLE_CARD = 3
    HIT = 4
    DOUBLE = 5
    SPLIT_SECOND_CARD = 6
    DEALER_SECOND_CARD = 7  # in a game without a hole card
    DEALER_HIT = 8


class _Dealer(NamedTuple):
    upcard: int = 0
    hole: int = 0  # 0 while there is none, and for split hands, which leave it to `SPLIT`
    insured: bool = False


class _State(NamedTuple):
    awaits: _Awaits
    hand: Hand = Hand()  # the one that gets the card, or the player's during the deal
    dealer: _Dealer = _Dealer()
    pair: int = 0  # the rank of a pair that may be split, or was
    final: int = 0  # the player's finished hand, or `_SPLIT_HANDS` while one of those is played
    stake: int = 1


class _End(NamedTuple):
    half_bets: int
    natural: bool = False  # pays on top of `half_bets`


class _Operation(NamedTuple):
    code: int
    x: int = 0
    y: int = 0
    links: tuple["_Node", ...] = ()


_Node = _State | _End | _Operation


class _Round:
    def __init__(self, rules: Rules, plays: PlaysByCount, insure_at: int | None) -> None:
        self._rules, self._insure_at = rules, insure_at
        self._plays = cache(plays)
        self._dealer_stands = dealer_policy(rules.h17).stands
        # Many states lead to the same few questions.
        self._hit_or_stand = cache(self._choose_hit_or_stand)
        self._finish = cache(self._dealers_turn)

    def step(self, state: _State, card: int) -> _Node:
        hand, dealer, in_split = state.hand.plus(card), state.dealer, state.final == _SPLIT_HANDS
        match state.awaits:
            case _Awaits.HIT:
                return self._hit_or_stand(hand, dealer, in_split)
            case _Awaits.DOUBLE:
                return self._stand(hand, 2, dealer, in_split)
            case _Awaits.FIRST_CARD:
                return _State(_Awaits.UPCARD, hand)
            case _Awaits.UPCARD:
                return _State(_Awaits.SECOND_CARD, state.hand, _Dealer(card))
            case _Awaits.SECOND_CARD:
                pair = card if card == state.hand.hard else 0
                if self._rules.hole_card:
                    return _State(_Awaits.HOLE_CARD, hand, dealer, pair)
                return self._offer_insurance(hand, pair, dealer)
            case _Awaits.HOLE_CARD:
                return self._offer_insurance(state.hand, state.pair, _Dealer(dealer.upcard, card))
            case _Awaits.SPLIT_SECOND_CARD:
                pair = card if card == state.pair else 0
                return self._by_count(
                    hand,
                    pair,
                    dealer,
                    lambda play: self._split_move(play, hand, state.pair, dealer),
                )
            case _Awaits.DEALER_SECOND_CARD:
                return self._finish(state.final, state.stake, dealer._replace(hole=card))
            case _Awaits.DEALER_HIT:
                return self._dealer_draws(hand, state.final, state.stake, dealer.insured)

    def _offer_insurance(self, hand: Hand, pair: int, dealer: _Dealer) -> _Node:
        declined = self._open(hand, pair, dealer)
        if dealer.upcard != ACE or self._insure_at is None:
            return declined
        taken = self._open(hand, pair, dealer._replace(insured=True))
        return _Operation(IF_COUNT, self._insure_at, links=(taken, declined))

    def _open(self, hand: Hand, pair: int, dealer: _Dealer) -> _Node:
        if hand.total == 21:
            return self._finish(_NATURAL, 1, dealer)
        return self._by_count(
            hand, pair, dealer, lambda play: self._first_move(play, hand, pair, dealer)
        )

    def _by_count(
        self, hand: Hand, pair: int, dealer: _Dealer, move: Callable[[Play], _Node]
    ) -> _Node:
        *higher, (_, lowest) = self._plays(
            Row("pair", pair) if pair else Row.of(hand), dealer.upcard
        )
        node = below = move(lowest)
        for count, play in reversed(higher):
            if (above := move(play)) != below:
                node, below = _Operation(IF_COUNT, ceil(count), links=(above, node)), above
        return node

    def _first_move(self, play: Play, hand: Hand, pair: int, dealer: _Dealer) -> _Node:
        rules = self._rules
        blackjack = is_natural((dealer.upcard, dealer.hole))
        if Play.SURRENDER in play and rules.surrender != "none":
            return self._finish(_SURRENDERED, 1, dealer)
        if blackjack:
            return self._finish(BUST, 1, dealer)
        if Play.SPLIT in play and rules.max_hands > 1:
            hands = _State(
                _Awaits.SPLIT_SECOND_CARD,
                Hand.of([pair]),
                _Dealer(dealer.upcard),
                pair,
                _SPLIT_HANDS,
            )
            after = self._finish(_SPLIT_HANDS, 1, dealer), self._finish(_ALL_BUST, 1, dealer)
            return _Operation(SPLIT, rules.most_hands(pair), links=(hands, *after))
        return self._move(play, hand, dealer, False, rules.may_double(hand))

    def _split_move(self, play: Play, hand: Hand, pair: int, dealer: _Dealer) -> _Node:
        if self._rules.one_card_only(pair):
            node = self._stand(hand, 1, dealer, True)
        else:
            node = self._move(play, hand, dealer, True, self._rules.may_double(hand, True))
        return _Operation(RESPLIT, links=(node,)) if Play.SPLIT in play else node

    def _choose_hit_or_stand(self, hand: Hand, dealer: _Dealer, in_split: bool) -> _Node:
        if hand.bust:
            return self._stand(hand, 1, dealer, in_split)
        return self._by_count(
            hand, 0, dealer, lambda play: self._move(play, hand, dealer, in_split, False)
        )

    def _move(
        self, play: Play, hand: Hand, dealer: _Dealer, in_split: bool, may_double: bool
    ) -> _Node:
        final = _SPLIT_HANDS if in_split else 0
        if may_double and Play.DOUBLE in play:
            return _State(_Awaits.DOUBLE, _plain(hand), dealer, final=final)
        if Play.HIT in play:
            return _State(_Awaits.HIT, _plain(hand), dealer, final=final)
        return self._stand(hand, 1, dealer, in_split)

    def _stand(self, hand: Hand, stake: int, dealer: _Dealer, in_split: bool) -> _Node:
        total = BUST if hand.bust else max(hand.total, 16)  # all that is lower fares the same
        if in_split:
            return _Operation(HAND_DONE, total, stake)
        return self._finish(total, stake, dealer)

    def _dealers_turn(self, final: int, stake: int, dealer: _Dealer) -> _Node:
        if is_natural((dealer.upcard, dealer.hole)):
            return self._settle(final, stake, _DEALER_BLACKJACK, dealer.insured)
        contested = final > 0 or final == _SPLIT_HANDS
        if dealer.hole and contested:
            hand = Hand.of([dealer.upcard, dealer.hole])
            return self._dealer_draws(hand, final, stake, dealer.insured)
        late = final == _SURRENDERED and self._rules.surrender == "late"
        hangs_on_blackjack = dealer.insured or late or final == _NATURAL
        if not dealer.hole and (contested or (hangs_on_blackjack and dealer.upcard in (ACE, TEN))):
            return _State(_Awaits.DEALER_SECOND_CARD, dealer=dealer, final=final, stake=stake)
        return self._settle(final, stake, _DEALER_BUST, dealer.insured)  # any total would do

    def _dealer_draws(self, hand: Hand, final: int, stake: int, insured: bool) -> _Node:
        if self._dealer_stands(hand):
            return self._settle(final, stake, _DEALER_BUST if hand.bust else hand.total, insured)
        dealer = _Dealer(insured=insured)
        return _State(_Awaits.DEALER_HIT, _plain(hand), dealer, final=final, stake=stake)

    def _settle(self, final: int, stake: int, dealer: int, insured: bool) -> _Node:
        blackjack = dealer == _DEALER_BLACKJACK
        insurance = (2 if blackjack else -1) if insured else 0
        if final in (_SPLIT_HANDS, _ALL_BUST):
            return _Operation(SETTLE, dealer, insurance)
        if final == _NATURAL:
            return _End(insurance, natural=not blackjack)
        if final == _SURRENDERED:
            return _End(insurance - (2 if blackjack and self._rules.surrender == "late" else 1))
        return _End(insurance + 2 * stake * ((final > dealer) - (final < dealer)))


def _plain(hand: Hand) -> Hand:
    """Forgets an ace that can no longer count 11, so that equal hands share a state."""
    return Hand(hand.hard, hand.soft)


def build_machine(rules: Rules, plays: PlaysByCount, insure_at: int | None) -> Machine:
    game = _Round(rules, plays, insure_at)
    ends = [_End(half_bets) for half_bets in range(_FEWEST_HALF_BETS, _MOST_HALF_BETS + 1)]
    ends += [_End(0, natural=True), _End(-1, natural=True)]

    start = _State(_Awaits.FIRST_CARD)
    leads_to: dict[_Node, Sequence[_Node]] = {}
    found: list[_Node] = [start]
    for node in found:
        if node not in leads_to and not isinstance(node, _End):
            leads_to[node] = (
                [game.step(node, card) for card in RANKS]
                if isinstance(node, _State)
                else node.links
            )
            found += leads_to[node]

    states = [node for node in leads_to if isinstance(node, _State)]
    operations = [node for node in leads_to if isinstance(node, _Operation)]
    nodes: list[_Node] = [*ends, *states, *operations]
    number = {node: at for at, node in enumerate(nodes)}
    steps = np.zeros((len(RANKS) + 1, len(ends) + len(states)), np.uint16)  # there is no card 0
    steps[1:].T[:] = [
        [number[after] for after in leads_to[state]] for state in [start] * len(ends) + states
    ]
    rows = np.zeros((len(operations), 6), np.int32)
    for row, (code, x, y, links) in zip(rows, operations, strict=True):
        row[: 3 + len(links)] = code, x, y, *(number[link] for link in links)
    payoffs = np.array([end.half_bets / 2 + end.natural * rules.blackjack_pays for end in ends])
    return Machine(steps, rows, payoffs, number[_End(0)], rules.hole_card)
