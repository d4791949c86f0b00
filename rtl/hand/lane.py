"""A game at one candidate card a clock. Read it beside the reference's `play_hole_card_last`.

A signal's number is its stage:

1. The card memory answers.
2. Look up how many of the candidate's rank the game has drawn.
3. Take or reject the card, and decide whose turn it is. This is the only loop.
4. Score a finished hand, and report a finished game.
"""

from amaranth import Cat, Module, Mux, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import Hand
from ...model.hand.card_table import ORDINAL_BITS
from ...model.hand.geometry import PIPELINED
from ...model.hand.registers import GAME_COUNTER_BITS
from ...model.rules import dealer_policy
from ..common.wires import at_least, delayed, named, truth_table
from .card_table import DrawnCounts
from .hands import BUST_SCORE, hand_plus, of_hand, score, score_of
from .layouts import ENTRY, HAND, ORDERS, RANK, REPORT, SCORE, counting

_TWENTY_ONE = score(Hand(21))


def _wins(scores: int) -> bool:
    theirs, mine = divmod(scores, 1 << SCORE)
    return mine != BUST_SCORE and (theirs == BUST_SCORE or mine > theirs)


class Lane(wiring.Component):
    """Plays `job.games` games, with no idle clock between them.

    orders  The job must hold still while `run` is high, and `run` rest for five clocks before.
    entry   From the clock after `run` rises, it must bring a new candidate every clock.
    report  See `REPORT`. It follows a game's last card, no later than the next game's first.
    taken   The rank that the game takes, or 0. Only benches look at it.
    """

    orders: In(ORDERS)
    entry: In(ENTRY)
    report: Out(REPORT)
    taken: Out(RANK)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.drawn = drawn = DrawnCounts()
        run, job, report = self.orders.run, self.orders.job, self.report
        run_1 = delayed(m, "run_1", run)
        run_2 = delayed(m, "run_2", run_1)
        run_3 = delayed(m, "run_3", run_2)
        entry_2 = Signal(ENTRY)
        entry_3 = Signal(ENTRY)
        m.d.sync += [entry_2.eq(self.entry), entry_3.eq(entry_2)]

        # Stage 3. One register holds the player's hand, and then the dealer's.
        hand = Signal(HAND)
        players_turn = Signal()
        first_of_turn = Signal()
        hole_card_only = Signal()  # a bust or a natural: only a dealer blackjack matters now
        count_3 = Signal(ORDINAL_BITS)
        rank = entry_3.rank
        is_card = delayed(m, "is_card_3", entry_2.rank != 0)
        take = named(m, "take", is_card & at_least(entry_3.ordinal, count_3))
        grown = hand_plus(m, "grown", hand, rank)
        bust = named(m, "bust", truth_table(grown.hard, lambda hard: Hand(hard).bust))
        soft = named(m, "soft_hand", of_hand(grown, lambda hand: hand.soft))
        player_stands = Mux(
            soft, at_least(grown.hard[:4], job.soft_limit), at_least(grown.hard, job.policy.hard)
        )
        dealer_stands = Mux(
            job.h17, *(of_hand(grown, dealer_policy(h17).stands) for h17 in (True, False))
        )
        last_card = Mux(players_turn, bust & ~job.peeks, hole_card_only | dealer_stands)
        # `take` alone enables these registers, which keeps the adder off their enable path.
        game_ends = named(m, "game_ends", last_card | ~run_3)
        turn_ends = named(m, "turn_ends", game_ends | players_turn & player_stands)
        advance = named(m, "advance", take | ~run_3)
        new_game = named(m, "new_game", advance & game_ends)
        with m.If(advance):
            m.d.sync += [
                hand.eq(Mux(game_ends, job.first_hand, Mux(turn_ends, job.dealer, grown))),
                players_turn.eq(Mux(game_ends, job.player_draws, players_turn & ~turn_ends)),
                hole_card_only.eq(Mux(game_ends, job.natural, bust)),
                first_of_turn.eq(turn_ends),
            ]

        # Stage 2 reads the counts before stage 3 has written them, so stage 3 passes its own on.
        one_more = named(m, "one_more", truth_table(count_3, lambda n: n + 1, ORDINAL_BITS))
        m.d.comb += [
            drawn.rank.eq(entry_2.rank),
            drawn.write.eq(take),
            drawn.write_rank.eq(rank),
            drawn.write_count.eq(one_more),
            drawn.clear.eq(new_game),
        ]
        count_2 = Mux(take & (rank == entry_2.rank), one_more, drawn.count)
        m.d.sync += count_3.eq(Mux(new_game, 0, count_2))

        # Stage 4. The first card and the player's score wait here for the end of the game.
        first_card = Signal(RANK)
        mine = Signal(SCORE)
        hand_4 = Signal(HAND)
        m.d.sync += hand_4.eq(grown)
        over_4 = delayed(m, "over_4", new_game & run_3)
        players_4 = delayed(m, "players_4", players_turn)
        first_4 = delayed(m, "first_4", first_of_turn)
        score_4 = named(m, "score_4", score_of(hand_4))
        with m.If(players_turn & first_of_turn):
            m.d.sync += first_card.eq(rank)
        with m.If(players_4 | ~job.player_draws):
            m.d.sync += mine.eq(Mux(job.player_draws, score_4, job.score))

        # The counter is loaded through its own adder, which saves a multiplexer a bit. It gains
        # `job.games` in a run's first clock, and loses one in the second and for each game.
        games_left = Signal(GAME_COUNTER_BITS + 1)
        done = named(m, "done", games_left[-1])
        counted = named(m, "counted", over_4 & ~done)
        with m.If(~run):
            m.d.sync += games_left.eq(0)
        with m.Elif(~run_2 | counted):
            m.d.sync += games_left.eq(games_left + Mux(run_1, -1, job.games))

        blackjack = named(m, "blackjack", ~players_4 & first_4 & (score_4 == _TWENTY_ONE))
        showdown = named(m, "showdown", counted & ~players_4 & ~blackjack)
        m.d.sync += counting(
            PIPELINED,
            report,
            games=counted,
            wins=showdown & truth_table(Cat(mine, score_4), _wins),
            ties=showdown & (mine == score_4) & (mine != BUST_SCORE),
            dealer_blackjacks=counted & blackjack,
        )
        m.d.sync += [
            report.first_card.eq(Mux(counted & ~blackjack & job.player_draws, first_card, 0)),
            report.done.eq(done),
        ]
        taken_4 = delayed(m, "taken_4", Mux(take & run_3, rank, 0))
        m.d.comb += self.taken.eq(Mux(done, 0, taken_4))
        return m
