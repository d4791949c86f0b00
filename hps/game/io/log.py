"""The game log: a JSON line a round. docs/play.md defines the format."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any

from ..advice import Advice
from ..table import DOLLAR, Holder, Seat, Table

FORMAT = 1


def _dollars(cents: int) -> float:
    return cents / DOLLAR if cents % DOLLAR else cents // DOLLAR


def _hand(holder: Holder) -> dict[str, Any]:
    return {"cards": [card.face + card.suit for card in holder.cards], "total": holder.hand.total}


def _odds(advice: Advice | None) -> dict[str, Any] | None:
    if advice is None:
        return None
    return {
        move.name.lower(): {"win": odds.win, "tie": odds.tie, "ev": odds.ev, "games": odds.games}
        for move, odds in advice.by_move.items()
    }


def _player(seat: Seat, advice: Sequence[Advice | None]) -> dict[str, Any]:
    assert seat.result
    return {
        "player": seat.number,
        "bet": _dollars(seat.bet),
        **_hand(seat),
        "decisions": [
            {"move": move.name.lower(), "odds": _odds(given)}
            for move, given in zip(seat.moves, advice, strict=True)
        ],
        "result": seat.result.value,
        "net": _dollars(seat.net),
    }


class Log:
    """A round that cannot be written whole leaves nothing, and raises `OSError`."""

    def __init__(self, path: Path, seed: int) -> None:
        self.path, self._seed = path, seed
        self._file: FileIO | None = None  # stays open, or a pipe's reader would see its end

    def close(self) -> None:
        if self._file:
            self._file.close()

    def append(
        self, table: Table, shuffled: bool, advice: Mapping[int, Sequence[Advice | None]]
    ) -> None:
        """Add a settled round. `advice` is what each player was told before each move."""
        line = {
            "format": FORMAT,
            "seed": self._seed,
            "round": table.rounds,
            "shuffled": shuffled,
            "dealer": _hand(table.dealer),
            "players": [_player(seat, advice.get(seat.number, ())) for seat in table.playing],
            "balances": [_dollars(seat.balance) for seat in table.seats],
        }
        self._add(b"\n" * self._ends_in_mid_line() + json.dumps(line).encode() + b"\n")

    def _ends_in_mid_line(self) -> bool:
        """As an editor, or a game that was killed, may leave it."""
        with suppress(OSError):
            if self.path.is_file():
                with self.path.open("rb") as file:
                    file.seek(-1, os.SEEK_END)
                    return file.read() != b"\n"
        return False

    def _add(self, line: bytes) -> None:
        file = self._file = self._file or FileIO(self.path, "a")
        written = 0
        try:
            while written < len(line):
                written += file.write(line[written:])
        finally:
            if 0 < written < len(line) and file.seekable():
                file.truncate(file.tell() - written)
