"""A shoe played the long way, to check the machine and its kernel card for card."""

from holecard.casino.chart import Play, Row
from holecard.casino.counting.deviations import plays_by_count
from holecard.model.cards import ACE, TEN, Hand, is_natural


class PlainTable:
    def __init__(self, rules, player, cards):
        self.rules, self.player, self.cards = rules, player, cards
        self.dealt, self.hidden = 0, []

    def draw(self):
        self.dealt += 1
        return self.cards[self.dealt - 1]

    def true_count(self):
        def count(cards):
            return sum(int(100 * self.player.tags[card - 1]) for card in cards)

        running = count(self.cards[: self.dealt]) - count(self.hidden)
        return running * 52 // (100 * (len(self.cards) - self.dealt + len(self.hidden)))

    def look_up(self, hand, upcard):
        pair = len(hand) == 2 and hand[0] == hand[1]
        row = Row("pair", hand[0]) if pair else Row.of(Hand.of(hand))
        plays = plays_by_count(self.player.chart, self.player.deviations, self.rules, row, upcard)
        return next((play for count, play in plays if self.true_count() >= count), plays[-1][1])

    def play_round(self):
        """The true count before it, and what it wins per initial bet."""
        rules, before = self.rules, self.true_count()
        first, upcard, second = self.draw(), self.draw(), self.draw()
        self.hidden = [self.draw()] if rules.hole_card else []
        dealer, hand = [upcard, *self.hidden], [first, second]
        insure_at = self.player.insure_at
        insured = upcard == ACE and insure_at is not None and self.true_count() >= insure_at
        natural = is_natural(hand)
        surrenders = rules.surrender != "none" and Play.SURRENDER in self.look_up(hand, upcard)
        over = natural or surrenders or is_natural(dealer)
        hands = [] if over else self.play_hands(hand, upcard)

        alive = any(not hand.bust for hand, _ in hands)
        at_stake = insured or natural or (surrenders and rules.surrender == "late")
        if len(dealer) == 1 and (alive or (at_stake and upcard in (ACE, TEN))):
            dealer.append(self.draw())
        blackjack, dealer = is_natural(dealer), Hand.of(dealer)
        while alive and dealer.total < 17 + (rules.h17 and dealer.soft):
            dealer = dealer.plus(self.draw())
        self.hidden = []

        net = (1 if blackjack else -0.5) if insured else 0
        if natural:
            net += 0 if blackjack else rules.blackjack_pays
        elif over:
            net -= 0.5 if surrenders and (rules.surrender == "early" or not blackjack) else 1
        for hand, stake in hands:
            if hand.bust or blackjack or hand.total < dealer.total <= 21:
                net -= stake
            elif dealer.bust or hand.total > dealer.total:
                net += stake
        return before, net

    def play_hands(self, first_two, upcard):
        rules, waiting, done = self.rules, [first_two], []
        while waiting:
            hand, stake = waiting.pop(), 1
            while not Hand.of(hand).bust and stake == 1:
                if len(hand) == 1:
                    hand.append(self.draw())
                hands, play = len(waiting) + len(done) + 1, self.look_up(hand, upcard)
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
        return done
