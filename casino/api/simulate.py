"""Plays whole shoes."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from ...model.engine.bus import WordBus
from ...model.errors import InputError, require_list, require_whole
from ...model.support.work import Progress, choose_seed, cpu_count
from ..chart import Chart
from ..counting.bets import Ramp, Spread, betting_for
from ..counting.counts import Count
from ..files import IndexPlays
from ..player import File, player_for
from ..rules import Rules
from ..simulation.encoding import check_bets
from ..simulation.game import Game
from ..simulation.hardware import Hardware
from ..simulation.money import DEFAULT_ROUNDS_PER_HOUR, Stakes
from ..simulation.table import DEFAULT_PENETRATION, Table
from .indices import Indices
from .report import Sources
from .result import DEFAULT_RULES, OnNote, require_rules, tell
from .simulation import Simulation
from .strategy import Strategy

DEFAULT_ROUNDS = 100_000_000
MAX_ROUNDS = 100_000_000_000
MAX_THREADS = 1024


def simulate(
    rules: Rules = DEFAULT_RULES,
    *,
    chart: Strategy | File | Sequence[File] | None = None,
    count: Count | str | Sequence[float] | None = None,
    deviations: Indices | File | None = None,
    insure_at: float | None = None,
    spread: Spread | None = None,
    ramp: Ramp | None = None,
    min_bet: float | None = None,
    best_ramp: Spread | None = None,
    penetration: float = DEFAULT_PENETRATION,
    players: int | None = None,
    seat: int | None = None,
    spots: int = 1,
    burn: int = 0,
    leave_at: int | None = None,
    bankroll: float | None = None,
    risk: float | None = None,
    rounds_per_hour: float = DEFAULT_ROUNDS_PER_HOUR,
    trip: float | None = None,
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    threads: int | None = None,
    bus: WordBus | None = None,
    progress: Progress | None = None,
    on_note: OnNote | None = None,
    on_interrupt: Callable[[Simulation], None] | None = None,
) -> Simulation:
    """Plays `rounds`. The arguments are the flags of `holecard simulate`.

    `deviations` is also "hi-lo" or "auto". `on_note` hears what would otherwise be a warning.
    Given a `bus`, the shoe engine behind it plays, and ends on a whole shuffle of its shoes.
    After Ctrl-C, `on_interrupt` gets the rounds played so far, and the interrupt goes on.
    """
    require_rules(rules)
    for_counters = {"deviations": deviations, "insure_at": insure_at, "leave_at": leave_at}
    for name, value in for_counters.items():
        if count is None and value is not None:
            raise InputError(f"`{name}` needs a count: set `count`, such as to hi-lo")
    kept = Count() if count is None else Count.of(count)
    start = kept.start(rules.decks)
    table = Table.checked(rules.decks, penetration, players, seat, spots, burn, leave_at)
    if table.leave_at is not None and table.leave_at >= start:
        raise InputError(f"a fresh shoe's count is {start:+d}, so `leave_at` must be below that")
    betting = betting_for(None if count is None else start, spread, ramp, min_bet, best_ramp)
    stakes = Stakes(bankroll, risk, rounds_per_hour, trip)
    rounds, seed = require_whole("`rounds`", rounds, 1, MAX_ROUNDS), choose_seed(seed)
    if bus is not None and threads is not None:
        raise InputError("`threads` is for the software simulator: the engine uses none")
    threads = require_whole(
        "`threads`", cpu_count() if threads is None else threads, 1, MAX_THREADS
    )

    cells, plays = _chart(chart), _index_plays(deviations)
    player, notes = player_for(rules, table.penetration, cells, kept, plays, insure_at)
    if count is not None and not table.cut(rules.decks):
        notes.append("with a `penetration` of 0 every bet is made on a fresh shoe")
    tell([*notes, *betting.notes], on_note)
    sources = Sources(_chart_names(cells), _plays_name(plays), count is not None, notes)

    hardware = None
    if bus is not None:
        check_bets(betting.bets)
        hardware = Hardware(rules, table, player, bus)
    game = Game(rules, table, player, rounds, seed, threads, hardware)
    try:
        game.play(progress, fitting=betting.best_within is not None)
    except KeyboardInterrupt:
        if game.tally and on_interrupt:
            on_interrupt(Simulation(game, sources, betting, stakes))
        raise
    return Simulation(game, sources, betting, stakes)


def _chart(chart: Strategy | File | Sequence[File] | None) -> Chart | list[Path] | None:
    if chart is None or isinstance(chart, Strategy):
        return None if chart is None else chart.cells
    files = [chart] if isinstance(chart, str | os.PathLike) else require_list("`chart`", chart)
    if not files or not all(isinstance(file, str | os.PathLike) for file in files):
        raise InputError(f"`chart` is a file, a list of files or a Strategy, not {chart!r}")
    return [Path(file) for file in files]


def _chart_names(cells: Chart | list[Path] | None) -> list[str] | None:
    if isinstance(cells, list):
        return [str(path) for path in cells]
    return ["strategy()"] if cells else None


def _plays_name(plays: IndexPlays | File | None) -> str | None:
    if isinstance(plays, IndexPlays):
        return "indices()"
    return None if plays is None else os.fspath(plays)


def _index_plays(deviations: Indices | File | None) -> IndexPlays | File | None:
    if isinstance(deviations, Indices):
        return deviations.for_play
    if not isinstance(deviations, str | os.PathLike | None):
        raise InputError(f"`deviations` is 'hi-lo', 'auto', a file or Indices, not {deviations!r}")
    return deviations
