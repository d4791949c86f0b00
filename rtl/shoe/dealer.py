"""Whose card comes next."""

from amaranth import Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ..common.wires import named
from .layouts import DEAL, MOVE, ORDERS, OWED, SPLITS, TURN, Awaits, Total, later


class Dealer(wiring.Component):
    """Each shoe's state machine, whose state travels with its card: `Seat._play_round`.

    orders   While `run` is low every shoe ends, within eight clocks.
    ends_11  The round is over.
    busy_12  The shoe awaits a card.
    deal_5   What that card is for. With it the loop closes.
    """

    orders: In(ORDERS)
    turn: In(TURN)
    awaits_9: Out(Awaits)
    move_11: In(MOVE)
    owed_11: In(OWED)
    first_11: Out(1)
    ends_11: Out(1)
    splits_12: In(SPLITS)
    busy_12: Out(1)
    deal_5: Out(DEAL)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        turn, move, owed = self.turn, self.move_11, self.owed_11
        awaits_12 = Signal(Awaits)
        m.d.comb += self.awaits_9.eq(later(m, "awaits", awaits_12, 4, 9))
        awaited = later(m, "awaited", self.awaits_9, 9, 11)

        player_done = named(m, "player_done", move.finishes & ~owed.hands)
        takes_second = named(m, "takes_second", ~self.orders.job.hole_card & owed.second_card)
        dealers_turn = named(m, "dealers_turn", move.dealers | player_done & ~takes_second)
        draws = named(m, "draws", owed.total & (move.dealer == Total.LOW))
        m.d.comb += [
            self.first_11.eq(awaited == Awaits.FIRST),
            self.ends_11.eq(dealers_turn & ~draws),
            self.busy_12.eq(awaits_12 != Awaits.NOTHING),
        ]

        # At most one of these holds. With none, the shoe has ended.
        def dealt(card: object) -> Value:
            return turn.dealing_11 & (awaited == card)

        begins = (awaited == Awaits.NOTHING) & turn.begin_11
        hole_card = self.orders.job.hole_card & dealt(Awaits.SECOND)
        course = {
            Awaits.FIRST: self.ends_11 & ~turn.cut_11 | begins,
            Awaits.UPCARD: dealt(Awaits.FIRST),
            Awaits.SECOND: dealt(Awaits.UPCARD),
            Awaits.DEALERS_SECOND: hole_card | player_done & takes_second,
            Awaits.HIT: move.hits,
            Awaits.SPLIT: move.splits | move.finishes & owed.hands,
            Awaits.DOUBLE: move.doubles,
            Awaits.DEALER_HIT: dealers_turn & draws,
        }
        following = Mux(turn.dealing_11, 0, awaited)
        for card, holds in course.items():
            following |= (
                Value.cast(card) & named(m, f"{Awaits(card).name.lower()}_next", holds).as_signed()
            )
        m.d.sync += awaits_12.eq(Mux(self.orders.run, following, Awaits.NOTHING))
        self._decode(m, awaits_12)
        return m

    def _decode(self, m: Module, awaits: Signal) -> None:
        job, deal = self.orders.job, self.deal_5

        def deals(*cards: object) -> Value:
            return self.turn.dealing_4 & awaits.as_value().matches(*cards)

        m.d.sync += [
            deal.to_player.eq(
                deals(Awaits.FIRST, Awaits.SECOND, Awaits.HIT, Awaits.SPLIT, Awaits.DOUBLE)
            ),
            deal.to_dealer.eq(deals(Awaits.UPCARD, Awaits.DEALERS_SECOND, Awaits.DEALER_HIT)),
            deal.first.eq(deals(Awaits.FIRST)),
            deal.upcard.eq(deals(Awaits.UPCARD)),
            deal.dealers_second.eq(deals(Awaits.DEALERS_SECOND)),
            deal.hit.eq(deals(Awaits.HIT)),
            deal.split.eq(deals(Awaits.SPLIT)),
            deal.hidden.eq(job.hole_card & deals(Awaits.FIRST, Awaits.DEALERS_SECOND)),
            deal.idle.eq(~self.busy_12),
            deal.room.eq(self.splits_12 < job.splits),
            deal.room_for_aces.eq(self.splits_12 < job.ace_splits),
        ]
