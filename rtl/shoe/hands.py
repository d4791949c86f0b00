"""The player's hand and the dealer's."""

from functools import partial

from amaranth import Cat, Module, Mux, Value
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import ACE, TEN, Hand
from ...model.rules import dealer_policy
from ...model.shoe import strategy
from ..common.wires import delayed, named, truth_table
from .layouts import DEAL, FACTS, ORDERS, RANK, TURN, Total, for_each_shoe, later

_HAND = data.StructLayout({"hard": 5, "has_ace": 1})
_HANDS = data.StructLayout({"player": _HAND, "dealer": _HAND, "first": RANK, "upcard": RANK})


def _hand(bits: int) -> Hand:
    fields = _HAND.from_bits(bits)
    return Hand(fields.hard, bool(fields.has_ace))


def _total(bits: int, h17: bool = False) -> int:
    hand = _hand(bits)
    if hand.bust:
        return Total.BUST
    return Total.SEVENTEEN + hand.total - 17 if dealer_policy(h17).stands(hand) else Total.LOW


class Hands(wiring.Component):
    """Adds each card to its hand, and says what the hands then are.

    Only the hand in play is kept. A split hand starts again from the round's first card.

    row_7, upcard_7  They name the cell of the chart.
    facts_6          What `Moves` needs of the hands. `may_split` takes any hand but a hit one to
                     have two cards.
    """

    orders: In(ORDERS)
    turn: In(TURN)
    card_4: In(RANK)
    deal_5: In(DEAL)
    row_7: Out(range(strategy.ROWS))
    upcard_7: Out(RANK)
    facts_6: Out(FACTS)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        deal, card = self.deal_5, delayed(m, "card_5", self.card_4)
        old, new = for_each_shoe(m, platform, "hands", _HANDS, self.turn.slot_1)

        def add(hand: data.View, before: Value, name: str, wanted: Value) -> None:
            kept = _HAND(named(m, f"{name}_before", before))
            m.d.comb += [
                hand.hard.eq(kept.hard + Mux(wanted, card, 0)),
                hand.has_ace.eq(kept.has_ace | wanted & (card == ACE)),
            ]

        first_is_ace = named(m, "first_is_ace_5", old.first == ACE)
        split_hand = Cat(old.first, 0, first_is_ace)
        player = Mux(deal.first, 0, Mux(deal.split, split_hand, old.player))
        add(new.player, player, "player", deal.to_player)
        add(new.dealer, Mux(deal.upcard, 0, old.dealer), "dealer", deal.to_dealer)
        m.d.comb += [
            new.first.eq(Mux(deal.first, card, old.first)),
            new.upcard.eq(Mux(deal.upcard, card, old.upcard)),
        ]
        room_6 = delayed(m, "room_6", Mux(first_is_ace, deal.room_for_aces, deal.room))
        self._classify(m, later(m, "held", new, 5, 6), room_6)
        return m

    def _classify(self, m: Module, hands: data.View, room: Value) -> None:
        player, dealer, facts = hands.player.as_value(), hands.dealer.as_value(), self.facts_6
        hit = delayed(m, "hit_6", self.deal_5.hit)
        second = delayed(m, "dealers_second_6", self.deal_5.dealers_second)
        pair = named(m, "pair_6", ~hit & (hands.player.hard == 2 * hands.first))
        soft = named(m, "soft_6", truth_table(player, lambda bits: _hand(bits).soft))
        pair_rows = Mux(room, strategy.PAIR_WITH_ROOM_ROWS, strategy.PAIR_ROWS)
        rows = Mux(pair, pair_rows, Mux(soft, strategy.SOFT_ROWS, strategy.HARD_ROWS))

        s17, h17 = (truth_table(dealer, partial(_total, h17=each), 3) for each in (False, True))
        blackjack = second & hands.dealer.has_ace & (hands.dealer.hard == ACE + TEN)
        m.d.sync += [self.row_7.eq(rows + hands.player.hard), self.upcard_7.eq(hands.upcard)]
        m.d.comb += [
            facts.player.eq(truth_table(player, _total, 3)),
            facts.dealer.eq(Mux(blackjack, Total.BLACKJACK, Mux(self.orders.job.h17, h17, s17))),
            facts.may_split.eq(pair & room),
            facts.first_is_ace.eq(hands.first == ACE),
            facts.upcard_is_ace.eq(hands.upcard == ACE),
            facts.upcard_is_ten.eq(hands.upcard == TEN),
        ]
