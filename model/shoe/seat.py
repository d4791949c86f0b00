"""The golden reference of one seat at one shoe: what a lane of the gateware does with its cards."""

from collections.abc import Iterator
from typing import NamedTuple

from ..cards import ACE, TEN, Hand
from ..rules import dealer_policy
from .bins import Outcome, bin_of
from .job import Job
from .strategy import Wishes, row_of


class Round(NamedTuple):
    cards: tuple[int, ...]  # in the order of the deal
    bet_count: int
    outcome: Outcome

    @property
    def bin(self) -> int:
        return bin_of(self.outcome, self.bet_count)


class _Finished(NamedTuple):
    hand: Hand
    stake: int  # in half bets


class Seat:
    def __init__(self, job: Job, cards: Iterator[int]) -> None:
        self._job, self._cards = job, cards
        self._dealt: list[int] = []
        self._running = job.start
        self._hole = 0  # while it lies face down

    def rounds(self) -> Iterator[Round]:
        """Down to the cut card."""
        while not self._dealt or self._job.size - len(self._dealt) > self._job.behind_cut:
            first, count = len(self._dealt), self._count()
            outcome = self._play_round()
            self._running, self._hole = self._running + self._job.tags.get(self._hole, 0), 0
            yield Round(tuple(self._dealt[first:]), count, outcome)

    def _draw(self, face_up: bool = True) -> int:
        self._dealt.append(card := next(self._cards))
        self._running += self._job.tags[card] * face_up
        return card

    def _count(self) -> int:
        # A shoe that runs out goes on from a fresh shuffle of all its cards.
        left = -len(self._dealt) % self._job.size if self._dealt else self._job.size
        return self._job.count(self._running, unseen=left + bool(self._hole))

    def _play_round(self) -> Outcome:
        job = self._job
        first, upcard, second = self._draw(), self._draw(), self._draw()
        if job.hole_card:
            self._hole = self._draw(face_up=False)
        dealer, hand = Hand.of([upcard, self._hole]), Hand.of([first, second])
        insured = upcard == ACE and self._count() >= job.insure_at
        natural = hand.total == 21
        surrendered = not natural and self._wishes(hand, first == second, 0, upcard).surrender

        hands = [] if natural or surrendered else [_Finished(hand, 2)]
        if hands and dealer.total != 21:
            hands = list(self._play_hands(first, second, upcard))
        standing = any(not hand.bust for hand, _ in hands)

        blackjack_matters = insured or natural or (surrendered and not job.early_surrender)
        if not job.hole_card and (standing or (blackjack_matters and upcard in (ACE, TEN))):
            dealer = dealer.plus(self._draw())
        blackjack = dealer.total == 21
        while standing and not dealer_policy(bool(job.h17)).stands(dealer):
            dealer = dealer.plus(self._draw())

        half_bets = (2 if blackjack else -1) * insured
        if surrendered:
            half_bets -= 2 if blackjack and not job.early_surrender else 1
        for hand, stake in hands:
            if hand.bust or blackjack or (not dealer.bust and hand.total < dealer.total):
                half_bets -= stake
            elif dealer.bust or hand.total > dealer.total:
                half_bets += stake
        return Outcome(half_bets, natural and not blackjack)

    def _play_hands(self, first: int, second: int, upcard: int) -> Iterator[_Finished]:
        """A split hand gets its second card when its turn comes."""
        job, splits, finished = self._job, 0, 0
        while True:
            hand, pair = Hand.of([first, second]), first == second
            wishes = self._wishes(hand, pair, splits, upcard)
            if wishes.split and pair and self._has_room(hand, splits):
                splits += 1
            else:
                if splits and first == ACE and not job.hit_split_aces:
                    yield _Finished(hand, 2)
                elif wishes.double and (job.das or not splits):
                    yield _Finished(hand.plus(self._draw()), 4)
                else:
                    yield _Finished(self._hit_or_stand(hand, wishes.hit, upcard), 2)
                if (finished := finished + 1) > splits:
                    return
            second = self._draw()

    def _hit_or_stand(self, hand: Hand, hits: bool, upcard: int) -> Hand:
        while hits:
            hand = hand.plus(self._draw())
            hits = not hand.bust and self._wishes(hand, False, 0, upcard).hit
        return hand

    def _has_room(self, pair: Hand, splits: int) -> bool:
        return splits < (self._job.ace_splits if pair.has_ace else self._job.splits)

    def _wishes(self, hand: Hand, pair: bool, splits: int, upcard: int) -> Wishes:
        row = row_of(hand, pair, self._has_room(hand, splits))
        return self._job.wishes(row, upcard, self._count())
