"""The report's state machine. Read it beside `model.hand.reference.play_hole_card_first`."""

from amaranth import Module, Mux, Signal
from amaranth.hdl import ValueLike
from amaranth.lib import enum, wiring
from amaranth.lib.wiring import In, Out

from ...model.hand.card_table import ORDINAL_BITS
from ...model.hand.geometry import FSM
from ...model.hand.registers import GAME_COUNTER_BITS
from ..common.wires import named
from .card_table import DrawnCounts
from .hands import best_total, hand_plus
from .layouts import ENTRY, HAND, ORDERS, RANK, REPORT, counting


class State(enum.Enum, shape=4):  # type: ignore[call-arg]
    """Numbered as in the report."""

    LOAD = 0
    HOLE_FETCH = 1
    HOLE_WAIT = 2
    HOLE_TAKE = 3
    PEEK = 4
    PLAYER_FETCH = 5
    PLAYER_WAIT = 6
    PLAYER_TAKE = 7
    DEALER_FETCH = 8
    DEALER_WAIT = 9
    DEALER_TAKE = 10
    SETTLE = 11
    REPORT = 12
    CLEAR = 13


class GameFsm(wiring.Component):
    """Plays `job.games` games, at three clocks a candidate card.

    orders  The job must hold still while `run` is high. One low clock stops any game.
    fetch   Asks for a candidate, and `entry` must bring it one clock later.
    report  See `REPORT`. It follows a game's last card, no later than the next game's first.
    taken   The rank that the game takes, or 0. Only benches look at it.
    """

    orders: In(ORDERS)
    fetch: Out(1)
    entry: In(ENTRY)
    report: Out(REPORT)
    taken: Out(RANK)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.drawn = drawn = DrawnCounts()
        job, report = self.orders.job, self.report
        state = Signal(State)
        games_left = Signal(GAME_COUNTER_BITS)
        player = Signal(HAND)
        dealer = Signal(HAND)
        first_card = Signal(RANK)
        blackjack = Signal()

        # A WAIT state leaves its candidate here for the TAKE state. Otherwise, and when the
        # candidate is empty or already drawn, `card` is 0, which changes no hand.
        card = self.taken
        already_drawn = Signal(ORDINAL_BITS)
        got_card = named(m, "got_card", card != 0)
        m.d.sync += [card.eq(0), already_drawn.eq(drawn.count)]
        m.d.comb += [
            drawn.rank.eq(self.entry.rank),
            drawn.write.eq(got_card),
            drawn.write_rank.eq(card),
            drawn.write_count.eq(already_drawn + 1),
        ]
        candidate = named(
            m, "candidate", Mux(self.entry.ordinal >= drawn.count, self.entry.rank, 0)
        )

        players_card = named(m, "players_card", Mux(state == State.PLAYER_TAKE, card, 0))
        dealers_card = named(m, "dealers_card", Mux(state == State.PLAYER_TAKE, 0, card))
        new_player = hand_plus(m, "new_player", player, players_card)
        new_dealer = hand_plus(m, "new_dealer", dealer, dealers_card)
        m.d.sync += [player.eq(new_player), dealer.eq(new_dealer)]
        mine, my_soft = best_total(m, "player", new_player)
        theirs, their_soft = best_total(m, "dealer", new_dealer)
        bust = named(m, "player_bust", mine > 21)
        player_stands = named(
            m, "player_stands", mine >= Mux(my_soft, job.policy.soft, job.policy.hard)
        )
        dealer_stands = named(m, "dealer_stands", theirs >= Mux(their_soft & job.h17, 18, 17))
        after_player = Signal(State)
        settled = job.natural | bust | dealer_stands
        m.d.comb += after_player.eq(Mux(settled, State.SETTLE, State.DEALER_FETCH))

        def fetch_and_wait(fetch: ValueLike, wait: ValueLike, take: ValueLike) -> None:
            with m.Case(fetch):
                m.d.comb += self.fetch.eq(1)
                m.d.sync += state.eq(wait)
            with m.Case(wait):
                m.d.sync += [card.eq(candidate), state.eq(take)]

        def new_game() -> None:
            m.d.comb += drawn.clear.eq(1)
            m.d.sync += [player.eq(job.player), dealer.eq(job.dealer), first_card.eq(0)]

        with m.Switch(state):
            with m.Case(State.LOAD):
                new_game()
                with m.If(~report.done):
                    m.d.sync += [games_left.eq(job.games), state.eq(State.HOLE_FETCH)]

            fetch_and_wait(State.HOLE_FETCH, State.HOLE_WAIT, State.HOLE_TAKE)
            with m.Case(State.HOLE_TAKE):
                m.d.sync += state.eq(Mux(got_card, State.PEEK, State.HOLE_FETCH))
            with m.Case(State.PEEK):
                m.d.sync += blackjack.eq(theirs == 21)
                with m.If(theirs == 21):
                    m.d.sync += state.eq(State.DEALER_TAKE)
                with m.Else():
                    m.d.sync += state.eq(Mux(job.player_draws, State.PLAYER_FETCH, after_player))

            fetch_and_wait(State.PLAYER_FETCH, State.PLAYER_WAIT, State.PLAYER_TAKE)
            with m.Case(State.PLAYER_TAKE):
                with m.If(first_card == 0):
                    m.d.sync += first_card.eq(card)
                m.d.sync += state.eq(
                    Mux(got_card & player_stands, after_player, State.PLAYER_FETCH)
                )

            fetch_and_wait(State.DEALER_FETCH, State.DEALER_WAIT, State.DEALER_TAKE)
            with m.Case(State.DEALER_TAKE):
                m.d.sync += state.eq(Mux(dealer_stands, State.SETTLE, State.DEALER_FETCH))

            with m.Case(State.SETTLE):
                beats_dealer = job.natural | (theirs > 21) | (mine > theirs)
                m.d.sync += counting(
                    FSM,
                    report,
                    games=1,
                    wins=~blackjack & ~bust & beats_dealer,
                    ties=~blackjack & ~bust & ~job.natural & (mine == theirs),
                    dealer_blackjacks=blackjack,
                )
                m.d.sync += [report.first_card.eq(first_card), state.eq(State.REPORT)]
            with m.Case(State.REPORT):
                m.d.sync += [report.eq(0), games_left.eq(games_left - 1), state.eq(State.CLEAR)]
            with m.Case(State.CLEAR):
                new_game()
                with m.If(games_left == 0):
                    m.d.sync += [report.done.eq(1), state.eq(State.LOAD)]
                with m.Else():
                    m.d.sync += state.eq(State.HOLE_FETCH)

        # Only these: LOAD sets the rest, and a reset on them would cost logic in every block.
        with m.If(~self.orders.run):
            m.d.comb += self.fetch.eq(0)
            m.d.sync += [state.eq(State.LOAD), report.eq(0), card.eq(0)]
        return m
