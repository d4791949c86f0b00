"""The order of play, from the menu to the last round."""

from dataclasses import replace

from ...model.errors import EngineError, InputError
from ...model.rules import Action
from . import words
from .advice import Advice, Advisor
from .io import Console
from .io.log import Log
from .table import MAX_PLAYERS, MIN_BET, MOVES, Seat, Table, dollars
from .view.scene import Scene, Stage
from .words import GameOver

_DEAL_SECONDS = 0.1
_DEALER_SECONDS = 0.55
_SHUFFLE_SECONDS = 1.6
_SHUFFLE_FRAMES = 16


class Game:
    def __init__(
        self, table: Table, advisor: Advisor, console: Console, log: Log | None = None
    ) -> None:
        self._table, self._advisor, self._console, self._log = table, advisor, console, log
        self._say = console.say

    def play(self) -> None:
        try:
            self._menu()
            while True:
                self._seat_players()
                self._round()
                while self._again():
                    self._round()
        except GameOver as over:
            self._farewell(str(over))
        except KeyboardInterrupt:
            self._farewell("The game is over.")
            raise

    def _menu(self) -> None:
        self._say("\n".join(["", "HOLECARD: blackjack with live odds", "", *words.RULES, ""]))
        self._console.ask(
            Scene(Stage.MENU, self._table, "Type s to start. At any time, q quits."),
            lambda answer: words.one_of(answer, ["start"], "type s to start or q to quit"),
        )

    def _seat_players(self) -> None:
        self._table.seat_players(0)
        scene = Scene(Stage.PLAYERS, self._table, f"How many players, 1 to {MAX_PLAYERS}?")
        self._table.seat_players(self._console.ask(scene, words.parse_players))

    def _round(self) -> None:
        table = self._table
        table.clear()
        self._say(f"\nRound {table.rounds + 1}")
        shuffled = table.shoe.cut_card_out or table.rounds == 0
        if table.shoe.cut_card_out:
            self._shuffle()
        for seat in table.seats:
            self._take_bet(seat)
        self._deal()
        advice = {}
        if not table.peek_finds_blackjack():
            advice = {seat.number: self._turn(seat) for seat in table.playing}
        for _ in table.play_dealer():
            self._console.linger(Scene(Stage.DEAL, table, "The dealer plays."), _DEALER_SECONDS)
        table.settle()
        if self._log:
            try:
                self._log.append(table, shuffled, advice)
            except OSError as error:
                self._console.warn(f"This round is not in {self._log.path}: {error.strerror}.")
        self._say(f"\nDealer: {words.cards(table.dealer)}")
        for seat in table.playing:
            self._say(words.result(seat))

    def _shuffle(self) -> None:
        scene = Scene(Stage.SHUFFLE, self._table, "The cut card is out: shuffling the shoe.")
        self._say(scene.headline)
        self._console.photograph(replace(scene, progress=0.5))
        for frame in range(1, _SHUFFLE_FRAMES + 1):
            riffled = replace(scene, progress=frame / _SHUFFLE_FRAMES)
            self._console.linger(riffled, _SHUFFLE_SECONDS / _SHUFFLE_FRAMES)
        self._table.shuffle()

    def _take_bet(self, seat: Seat) -> None:
        holding = f"{seat.name} has {dollars(seat.balance)}"
        if seat.sits_out:
            self._say(f"{holding}, less than the smallest bet, and sits out.")
            return
        question = f"{holding}. Your bet, {dollars(MIN_BET)} to {dollars(seat.highest_bet)}?"
        self._console.ask(
            Scene(Stage.BET, self._table, question, seat),
            lambda answer: seat.place(words.parse_cents(answer)),
        )

    def _deal(self) -> None:
        table = self._table
        for _ in table.deal():
            self._console.linger(Scene(Stage.DEAL, table, "Dealing."), _DEAL_SECONDS)
        self._say(f"\nDealer: {table.dealer.cards[0]} and the hole card")
        for seat in table.playing:
            self._say(f"{seat.name}: {words.cards(seat)}")
        if table.dealer_peeks:
            found = "blackjack!" if table.peek_finds_blackjack() else "no blackjack."
            self._say(f"The dealer peeks: {found}")

    def _turn(self, seat: Seat) -> list[Advice | None]:
        given = []
        while not seat.finished:
            self._say(f"\n{seat.name}: {words.cards(seat)} against {self._table.dealer.cards[0]}")
            given.append(self._decision(seat))
            if seat.moves[-1] != Action.STAND:
                self._say(f"{seat.name} draws {seat.cards[-1]}: {words.total(seat)}.")
        return given

    def _decision(self, seat: Seat) -> Advice | None:
        table, advice, failure = self._table, None, ""
        thinking = Scene(Stage.THINKING, table, f"{seat.name}: the engine is playing.", seat)
        try:
            with self._console.waiting(thinking) as progress:
                advice = self._advisor.advise(table.query(seat), seat.legal_moves, progress)
            self._say(words.odds(advice))
        except EngineError as error:
            failure = str(error)
            self._say(f"  No odds, because the engine failed: {failure}")

        *others, last = (
            f"{move.name.lower()} ({move.name[0].lower()})" for move in seat.legal_moves
        )
        choices = f"{', '.join(others)} or {last}" if others else last

        def play(answer: str) -> None:
            name = words.one_of(answer, [move.name.lower() for move in MOVES], choices)
            table.play(seat, Action[name.upper()])

        question = f"{seat.name} has {words.total(seat)}: {choices}?"
        self._console.ask(Scene(Stage.DECISION, table, question, seat, advice, failure), play)
        return advice

    def _again(self) -> bool:
        """Whether the same players stay."""
        broke = self._table.all_broke
        choices = "new players (r) or quit (q)"
        question = f"Nobody can bet: {choices}?" if broke else f"Play again (y), {choices}?"

        def stay(answer: str) -> bool:
            remedy = "type r or q" if broke else "type y, r or q"
            same_players = words.one_of(answer, ["yes", "restart"], remedy) == "yes"
            if same_players and broke:
                raise InputError(f"Nobody has the smallest bet of {dollars(MIN_BET)}: {remedy}.")
            return same_players

        return self._console.ask(Scene(Stage.RESULT, self._table, question), stay)

    def _farewell(self, reason: str) -> None:
        self._say(f"\n{reason}")
        if any(seat.result is None for seat in self._table.playing):
            self._say("The round was not finished, and its bets are returned.")
        for seat in self._table.seats:
            self._say(f"{seat.name} leaves with {dollars(seat.balance)}.")
