"""What the rules make of the player's wishes."""

from amaranth import Cat, Module, Mux, Signal, Value, signed
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.shoe.strategy import COUNT_BITS
from ..common.wires import delayed, named
from .layouts import FACTS, MOVE, ORDERS, TURN, WISHES, Awaits, Total, later


class Moves(wiring.Component):
    """Stage 9 works out what is allowed, and stage 10 what is done: `Seat._play_hands`.

    awaits_9  What the card was dealt for. In a rest, no move is made.
    """

    orders: In(ORDERS)
    turn: In(TURN)
    awaits_9: In(Awaits)
    facts_6: In(FACTS)
    count_9: In(signed(COUNT_BITS))
    wishes_10: In(WISHES)
    move_11: Out(MOVE)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        job, wishes, awaits, move = self.orders.job, self.wishes_10, self.awaits_9, self.move_11
        facts_9 = later(m, "early_facts", self.facts_6, 6, 9)
        facts = later(m, "facts", facts_9, 9, 10)

        def if_dealt(name: str, condition: Value) -> Signal:
            return delayed(m, f"{name}_10", self.turn.dealing_9 & condition)

        second = named(m, "dealers_second_9", awaits == Awaits.DEALERS_SECOND)
        split = named(m, "split_9", awaits == Awaits.SPLIT)
        hit = named(m, "hit_9", awaits == Awaits.HIT)
        opens = named(m, "opens_9", Mux(job.hole_card, second, awaits == Awaits.SECOND))
        twenty_one = named(m, "twenty_one_9", facts_9.player == Total.TWENTY_ONE)
        plays = named(m, "plays_9", opens & ~twenty_one & (facts_9.dealer != Total.BLACKJACK))
        split_plays = named(
            m, "split_plays_9", split & (job.hit_split_aces | ~facts_9.first_is_ace)
        )

        opening = if_dealt("opening", opens)
        natural = if_dealt("natural", opens & twenty_one)
        may_split = if_dealt("may_split", (plays | split) & facts_9.may_split)
        may_double = if_dealt("may_double", plays | split_plays & job.das)
        may_hit = if_dealt("may_hit", plays | split_plays | hit & (facts_9.player != Total.BUST))
        doubled = if_dealt("doubled", awaits == Awaits.DOUBLE)
        players = if_dealt("players", opens | split | hit) | doubled
        dealers = if_dealt("dealers", second & ~job.hole_card | (awaits == Awaits.DEALER_HIT))
        insures = delayed(m, "insures_10", self.count_9 >= job.insure_at)

        surrenders = named(m, "surrenders_10", opening & ~natural & wishes.surrender)
        splits = named(m, "splits_10", may_split & wishes.split & ~surrenders)
        doubles = named(m, "doubles_10", may_double & wishes.double & ~surrenders & ~splits)
        hits = named(m, "hits_10", may_hit & wishes.hit & ~surrenders & ~splits & ~doubles)
        finishes = named(m, "finishes_10", players & ~splits & ~doubles & ~hits)
        paid_apart = named(m, "paid_apart_10", natural | surrenders)
        beatable = (facts.player != Total.BUST) & (facts.dealer != Total.BLACKJACK)
        at_stake = natural | surrenders & ~job.early_surrender
        m.d.sync += [
            move.opening.eq(opening),
            move.natural.eq(natural),
            move.surrenders.eq(surrenders),
            move.insures.eq(insures & facts.upcard_is_ace),
            move.fears_blackjack.eq(at_stake & (facts.upcard_is_ace | facts.upcard_is_ten)),
            move.splits.eq(splits),
            move.doubles.eq(doubles),
            move.hits.eq(hits),
            move.finishes.eq(finishes),
            move.stands.eq(finishes & beatable & ~paid_apart),
            move.hand.eq(Cat(Mux(paid_apart, Total.NONE, facts.player), doubled)),
            move.dealers.eq(dealers),
            move.dealer.eq(facts.dealer),
        ]
        return m
