"""The course of a round."""

from amaranth import Cat, Module, Mux, Signal, signed
from amaranth.lib import data, enum, wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.strategy import COUNT_BITS
from ..common.wires import delayed, named
from .layouts import (
    COLUMN,
    DEAL,
    FACTS,
    HAND,
    ORDERS,
    REPORT,
    SPLITS,
    TURN,
    WISHES,
    Total,
    for_each_shoe,
    later,
)


class Awaits(enum.Enum, shape=4):  # type: ignore[call-arg]
    """The card that a shoe gives next."""

    NOTHING = 0
    FIRST = 1
    UPCARD = 2
    SECOND = 3
    DEALERS_SECOND = 4  # the hole card, in a game that has one
    HIT = 5
    SPLIT = 6  # the second card of a split hand
    DOUBLE = 7
    DEALER_HIT = 8


_MOVE = data.StructLayout(
    dict.fromkeys(
        "opening natural surrenders insures splits doubles hits finishes stands dealers".split(), 1
    )
)
_BOOKS = data.StructLayout(
    {
        "report": REPORT,
        "next_column": COLUMN,  # the next round's, while the report is still this one's
        "splits": SPLITS,
        "waiting": SPLITS,  # split hands that lack their second card
        "standing": 1,  # some hand is left to beat
    }
)


class Round(wiring.Component):
    """Applies the rules to the hands and the wishes: the reference's `Seat._play_round`.

    orders     While `run` is low every shoe ends and drops its report, within eight clocks.
    deal_5     What the next card is for. With it the loop closes.
    busy_12    The shoe awaits a card.
    report_11  A finished round stays here until the next one's opening, the card that completes
               its deal. That is four turns or more, if a game without a hole card rests after
               every three.
    filed_11   The tally takes the report, if it is valid. It must come once in four turns.
    """

    orders: In(ORDERS)
    turn: In(TURN)
    facts_7: In(FACTS)
    count_9: In(signed(COUNT_BITS))
    wishes_10: In(WISHES)
    filed_11: In(1)
    report_11: Out(REPORT)
    busy_12: Out(1)
    deal_5: Out(DEAL)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        awaits_12, splits_12 = Signal(Awaits), Signal(SPLITS)
        awaits_9 = later(m, "awaits", awaits_12, 4, 9)
        facts_9 = later(m, "facts", self.facts_7, 7, 9)
        facts_10 = later(m, "facts", facts_9, 9, 10)
        awaits_11 = later(m, "awaits", awaits_9, 9, 11)

        move_11 = self._choose_move(m, awaits_9, facts_9, facts_10)
        old, new = for_each_shoe(m, platform, "books", _BOOKS, self.turn.slot_1)
        facts_11 = later(m, "facts", facts_10, 10, 11)
        ends = self._choose_next(m, awaits_11, facts_11, move_11, old, new, awaits_12)
        self._keep_books(m, awaits_11, facts_11, move_11, old, new, ends)
        m.d.sync += splits_12.eq(new.splits)
        self._decode(m, awaits_12, splits_12)
        return m

    def _choose_move(
        self, m: Module, awaits: Signal, facts_9: data.View, facts: data.View
    ) -> data.View:
        """Stage 9 works out what is allowed, and stage 10 what is done."""
        job, wishes, dealt = self.orders.job, self.wishes_10, self.turn.dealing_9

        def got(name: str, condition: Signal) -> Signal:
            return delayed(m, f"{name}_10", dealt & condition)

        second = awaits == Awaits.DEALERS_SECOND
        opens = named(m, "opens_9", Mux(job.hole_card, second, awaits == Awaits.SECOND))
        split, hit = awaits == Awaits.SPLIT, awaits == Awaits.HIT
        one_card_only = split & facts_9.first_is_ace & ~job.hit_split_aces
        settled = (facts_9.player == Total.TWENTY_ONE) | (facts_9.dealer == Total.BLACKJACK)
        plays_on = named(m, "plays_on_9", opens & ~settled)

        opening = got("opening", opens)
        natural = got("natural", opens & (facts_9.player == Total.TWENTY_ONE))
        may_split = got("may_split", (plays_on | split) & facts_9.may_split)
        may_double = got("may_double", plays_on | split & job.das & ~one_card_only)
        may_hit = got(
            "may_hit", plays_on | split & ~one_card_only | hit & (facts_9.player != Total.BUST)
        )
        players = got("players", opens | split | hit | (awaits == Awaits.DOUBLE))
        dealers = got("dealers", second & ~job.hole_card | (awaits == Awaits.DEALER_HIT))
        insures = delayed(m, "insures_10", self.count_9 >= job.insure_at) & facts.upcard_is_ace

        surrenders = named(m, "surrenders_10", opening & ~natural & wishes.surrender)
        splits = named(m, "splits_10", may_split & wishes.split & ~surrenders)
        doubles = named(m, "doubles_10", may_double & wishes.double & ~surrenders & ~splits)
        hits = named(m, "hits_10", may_hit & wishes.hit & ~surrenders & ~splits & ~doubles)
        finishes = named(m, "finishes_10", players & ~splits & ~doubles & ~hits)
        beatable = (facts.player != Total.BUST) & (facts.dealer != Total.BLACKJACK)
        move = Signal(_MOVE, name="move_11")
        m.d.sync += [
            move.opening.eq(opening),
            move.natural.eq(natural),
            move.surrenders.eq(surrenders),
            move.insures.eq(insures),
            move.splits.eq(splits),
            move.doubles.eq(doubles),
            move.hits.eq(hits),
            move.finishes.eq(finishes),
            move.stands.eq(finishes & beatable & ~natural & ~surrenders),
            move.dealers.eq(dealers),
        ]
        return move

    def _choose_next(
        self,
        m: Module,
        awaits: Signal,
        facts: data.View,
        move: data.View,
        old: data.View,
        new: data.View,
        next_card: Signal,
    ) -> Signal:
        """Returns whether the round ends."""
        job, turn = self.orders.job, self.turn
        more_hands = named(m, "more_hands", old.waiting != 0)
        player_done = named(m, "player_done", move.finishes & ~more_hands)
        late_surrender = move.surrenders & ~job.early_surrender
        blackjack_matters = new.report.insured | (move.natural | late_surrender) & (
            facts.upcard_is_ace | facts.upcard_is_ten
        )
        takes_second = named(
            m, "takes_second", player_done & ~job.hole_card & (new.standing | blackjack_matters)
        )
        dealers_turn = named(m, "dealers_turn", move.dealers | player_done & ~takes_second)
        draws = named(m, "dealer_draws", new.standing & (facts.dealer == Total.LOW))
        ends = named(m, "ends", dealers_turn & ~draws)

        with m.If(~self.orders.run):
            m.d.sync += next_card.eq(Awaits.NOTHING)
        with m.Elif(dealers_turn):
            after = Mux(turn.cut_11, Awaits.NOTHING, Awaits.FIRST)
            m.d.sync += next_card.eq(Mux(draws, Awaits.DEALER_HIT, after))
        with m.Elif(takes_second):
            m.d.sync += next_card.eq(Awaits.DEALERS_SECOND)
        with m.Elif(move.splits | move.finishes):
            m.d.sync += next_card.eq(Awaits.SPLIT)
        with m.Elif(move.doubles):
            m.d.sync += next_card.eq(Awaits.DOUBLE)
        with m.Elif(move.hits):
            m.d.sync += next_card.eq(Awaits.HIT)
        with m.Elif(awaits == Awaits.NOTHING):
            m.d.sync += next_card.eq(Mux(turn.begin_11, Awaits.FIRST, Awaits.NOTHING))
        with m.Elif(~later(m, "dealing", turn.dealing_9, 9, 11)):
            m.d.sync += next_card.eq(awaits)
        with m.Elif(awaits == Awaits.FIRST):
            m.d.sync += next_card.eq(Awaits.UPCARD)
        with m.Elif(awaits == Awaits.UPCARD):
            m.d.sync += next_card.eq(Awaits.SECOND)
        with m.Else():
            m.d.sync += next_card.eq(Awaits.DEALERS_SECOND)
        return ends

    def _keep_books(
        self,
        m: Module,
        awaits: Signal,
        facts: data.View,
        move: data.View,
        old: data.View,
        new: data.View,
        ends: Signal,
    ) -> None:
        job, report = self.orders.job, new.report
        m.d.comb += [self.report_11.eq(old.report), new.eq(old)]
        m.d.comb += report.valid.eq(self.orders.run & (ends | old.report.valid & ~self.filed_11))
        with m.If(move.opening):
            m.d.comb += [
                report.natural.eq(move.natural),
                report.surrendered.eq(move.surrenders),
                report.insured.eq(move.insures),
                report.column.eq(old.next_column),
            ]
        with m.If(move.opening | move.dealers):
            m.d.comb += report.dealer.eq(facts.dealer)

        # A finished hand shifts in.
        hand = Signal(HAND, name="hand_11")
        m.d.comb += hand.total.eq(Mux(move.natural | move.surrenders, Total.NONE, facts.player))
        m.d.comb += hand.doubled.eq(awaits == Awaits.DOUBLE)
        earlier = named(m, "earlier_hands", Mux(move.opening, 0, old.report.hands))
        m.d.comb += [
            report.hands.eq(Mux(move.finishes, Cat(hand, earlier), earlier)),
            new.standing.eq(old.standing & ~move.opening | move.stands),
        ]
        with m.If(awaits == Awaits.FIRST):
            m.d.comb += [new.splits.eq(0), new.waiting.eq(0)]
        with m.Elif(move.splits):
            m.d.comb += [new.splits.eq(old.splits + 1), new.waiting.eq(old.waiting + 1)]
        with m.Elif(move.finishes):
            m.d.comb += new.waiting.eq(old.waiting - 1)

        # With a hole card, the count at the bet comes with the round's first card. Without, every
        # card is counted at once, so it comes with the last round's last card, or in a rest.
        count = self.count_9
        inside = count[4:].all() | ~count[4:].any()
        column_9 = Mux(inside, Cat(count[:4], ~count[-1]), (~count[-1]).replicate(5))
        first, dealing = awaits == Awaits.FIRST, later(m, "bet_dealing", self.turn.dealing_9, 9, 11)
        with m.If(Mux(job.hole_card, first, ends | first & ~dealing)):
            m.d.comb += new.next_column.eq(later(m, "column", column_9, 9, 11))

    def _decode(self, m: Module, awaits: Signal, splits: Signal) -> None:
        job, deal = self.orders.job, self.deal_5

        def deals(*cards: Awaits) -> Signal:
            return self.turn.dealing_4 & awaits.as_value().matches(*cards)

        m.d.comb += self.busy_12.eq(awaits != Awaits.NOTHING)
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
            deal.room.eq(splits < job.splits),
            deal.room_for_aces.eq(splits < job.ace_splits),
        ]
