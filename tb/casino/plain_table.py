"""A shoe played the long way, to check the machine and its kernel card for card."""

import math
from fractions import Fraction

from holecard.casino.chart import Play, Row
from holecard.casino.counting.deviations import plays_by_count
from holecard.model.cards import ACE, TEN, Hand, is_natural

HALF = Fraction(1, 2)
ROUNDINGS = {"floor": math.floor, "truncate": int, "nearest": lambda x: math.floor(x + HALF)}
DECK_STEPS = {"quarter": Fraction(1, 4), "half": HALF, "full": 1}


class PlainSeat:
    def __init__(self, mine):
        self.mine, self.cards, self.hands = mine, [], []
        self.insured, self.surrendered = False, None


class PlainTable:
    def __init__(self, rules, table, player, best_chart, cards):
        self.rules, self.table, self.player, self.best_chart = rules, table, player, best_chart
        self.cards, self.dealt, self.hidden = cards, table.burn, []
        self.tags = dict(enumerate(map(Fraction, player.count.tags), 1))

    def draw(self):
        self.dealt += 1
        return self.cards[self.dealt - 1]

    def count(self, for_a_bet=False):
        """Not yet rounded."""
        count, seen = self.player.count, self.cards[self.table.burn : self.dealt]
        for card in self.hidden:
            seen.remove(card)
        running = count.start(self.rules.decks)
        running += sum(tag * seen.count(card) for card, tag in self.tags.items())
        if for_a_bet and count.side_count:
            surplus = Fraction(len(seen), 13) - seen.count(ACE)
            running += surplus * (self.tags[ACE] - self.tags[TEN])
        decks = Fraction(len(self.cards) - len(seen), 52)
        if step := DECK_STEPS.get(count.deck_estimate):
            decks = max(math.floor(decks / step + HALF), 1) * step
        return running if count.running_count else running / decks

    def reaches(self, index):
        whole = ROUNDINGS[self.player.count.rounding](self.count())
        return self.count() >= Fraction(str(index)) if index % 1 else whole >= index

    def look_up(self, seat, hand, upcard):
        pair = len(hand) == 2 and hand[0] == hand[1]
        row = Row("pair", hand[0]) if pair else Row.of(Hand.of(hand))
        # Each index becomes one that a count of 0 reaches or misses, as the real count does.
        settled = [
            each._replace(threshold=-1 if self.reaches(each.threshold) else 1)
            for each in self.player.deviations
            if seat.mine and each.upcard == upcard and each.row in (row, row.as_total)
        ]
        chart = self.player.chart if seat.mine else self.best_chart
        return next(
            p for at, p in plays_by_count(chart, settled, self.rules, row, upcard) if at <= 0
        )

    def play_shoe(self, cut):
        """For each round: the count before it, and what it wins per initial bet."""
        while self.dealt < cut:
            count = ROUNDINGS[self.player.count.rounding](self.count(for_a_bet=True))
            if self.table.leave_at is not None and count <= self.table.leave_at:
                return
            yield count, self.play_round()

    def play_round(self):
        rules, table = self.rules, self.table
        seats = [PlainSeat(0 <= at + 1 - table.seat < table.spots) for at in range(table.players)]
        for seat in seats:
            seat.cards.append(self.draw())
        upcard = self.draw()
        for seat in seats:
            seat.cards.append(self.draw())
        self.hidden = [self.draw()] if rules.hole_card else []
        dealer, insure_at = [upcard, *self.hidden], self.player.insure_at

        early = rules.surrender == "early" or (rules.surrender == "es10" and upcard != ACE)
        playing = [seat for seat in seats if not is_natural(seat.cards)]
        for seat in seats:
            if seat.mine and upcard == ACE and insure_at is not None:
                seat.insured = self.reaches(insure_at)
        for seat in playing:
            if early and Play.SURRENDER in self.look_up(seat, seat.cards, upcard):
                seat.surrendered = "early"
        for seat in [] if is_natural(dealer) else playing:
            if rules.surrender == "late" and Play.SURRENDER in self.look_up(
                seat, seat.cards, upcard
            ):
                seat.surrendered = "late"
            if not seat.surrendered:
                self.play_hands(seat, upcard)

        alive = any(not hand.bust for seat in seats for hand, _ in seat.hands)
        at_stake = any(s.insured or is_natural(s.cards) or s.surrendered == "late" for s in seats)
        if len(dealer) == 1 and (alive or (at_stake and upcard in (ACE, TEN))):
            dealer.append(self.draw())
        blackjack, dealer = is_natural(dealer), Hand.of(dealer)
        while alive and dealer.total < 17 + (rules.h17 and dealer.soft):
            dealer = dealer.plus(self.draw())
        self.hidden = []
        return sum(self.settle(seat, dealer, blackjack) for seat in seats if seat.mine)

    def settle(self, seat, dealer, blackjack):
        net = (1 if blackjack else -0.5) if seat.insured else 0
        if is_natural(seat.cards):
            net += 0 if blackjack else self.rules.blackjack_pays
        elif not seat.hands:
            net -= 1 if blackjack and seat.surrendered != "early" else 0.5
        for hand, stake in seat.hands:
            if hand.bust or blackjack or hand.total < dealer.total <= 21:
                net -= stake
            elif dealer.bust or hand.total > dealer.total:
                net += stake
        return net

    def play_hands(self, seat, upcard):
        rules, waiting, done = self.rules, [list(seat.cards)], seat.hands
        while waiting:
            hand, stake = waiting.pop(), 1
            while not Hand.of(hand).bust and stake == 1:
                if len(hand) == 1:
                    hand.append(self.draw())
                hands, play = len(waiting) + len(done) + 1, self.look_up(seat, hand, upcard)
                aces = hands > 1 and hand[0] == ACE
                if Play.SPLIT in play and hands < rules.max_hands and aces <= rules.resplit_aces:
                    waiting.append([hand.pop()])
                    continue
                if aces and not rules.hit_split_aces:
                    break
                may_double = len(hand) == 2 and rules.may_double(Hand.of(hand), hands > 1)
                if Play.DOUBLE in play and may_double:
                    stake = 2
                elif Play.STAND in play:
                    break
                hand.append(self.draw())
            done.append((Hand.of(hand), stake))
