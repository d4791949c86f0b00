"""The one driver. It knows the engine only through the register map."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ..model.engine import plan
from ..model.engine.bus import WordBus, Write, transfer, writes_at
from ..model.engine.link import retried
from ..model.engine.registers import Region, Register
from ..model.errors import EngineError, InputError
from ..model.hand import registers as reg
from ..model.hand.counts import Counts, from_registers
from ..model.hand.geometry import CORES, Geometry
from ..model.hand.job import card_words_for, settings_for
from ..model.hand.odds import Estimate, estimate
from ..model.hand.query import Query
from ..model.hand.registers import ErrorCode
from ..model.support.work import Progress, choose_seed

# The time-out counts the engine's clocks, not seconds, so it means the same in a simulator.
POLL_CLOCKS = 1_000
STALL_CLOCKS = 30_000  # over twice the longest load, which is that of the most blocks


class Driver:
    """Asks the engine behind `bus` for odds. Raises `EngineError` if it misbehaves."""

    def __init__(self, bus: WordBus) -> None:
        self._bus = bus
        self.geometry = retried(self._identify)

    def odds(
        self,
        query: Query,
        games: int = plan.DEFAULT_GAMES,
        seed: int | None = None,
        progress: Progress | None = None,
    ) -> Estimate:
        """Play `games`, rounded up to a whole number a lane. A seed repeats them exactly."""
        seed = choose_seed(seed)
        total = plan.games_per_lane(games, self.geometry) * self.geometry.total_lanes
        cards = card_words_for(query.shoe)
        counts, clocks = Counts(), 0

        def report(played_in_run: int) -> None:
            if progress:
                progress(counts.games + played_in_run, total)

        try:
            for index, run in enumerate(plan.runs(games, seed, self.geometry)):
                settings = settings_for(query, run.games_per_lane)
                seeds = {reg.SEEDS: run.seed_words}
                afresh = partial(self._run, settings, {reg.CARDS: cards, **seeds}, report)
                # A later run finds the cards in place, unless the link has gone wrong.
                first_try = partial(self._run, settings, seeds, report) if index else afresh
                results = retried(afresh, first_try)
                clocks += results[reg.CLOCKS]
                counts += self._counts(settings, results)
                report(0)
        finally:
            retried(partial(self._tidy, cards))
        return estimate(query, counts, seed, clocks or None)

    def _read(self, *registers: Register) -> dict[Register, int]:
        words = transfer(self._bus, [], [reg.PIO.address(each.word) for each in registers])
        return dict(zip(registers, words, strict=True))

    def _identify(self) -> Geometry:
        constants = reg.IDENTITY, reg.VERSION, reg.CORE, reg.BLOCKS, reg.LANES
        identity, version, core, blocks, lanes = self._read(*constants).values()
        if identity != reg.MAGIC:
            raise EngineError(
                f"no holecard engine answers: its identity register reads {identity:#010x}, "
                f"not {reg.MAGIC:#010x}"
            )
        cores = {declared.number: name for name, declared in CORES.items()}
        if version != reg.MAP_VERSION or core not in cores:
            raise EngineError(
                f"the engine has register map {version} and core {core}, which this driver does "
                "not know: use the release of holecard that generated it"
            )
        try:
            return Geometry(cores[core], blocks, lanes)
        except InputError as error:
            raise EngineError(f"the engine reports an impossible geometry: {error}") from None

    def _run(
        self,
        settings: Mapping[Register, int],
        memories: Mapping[Region, Sequence[int]],
        report: Callable[[int], None],
    ) -> dict[Register, int]:
        """Returns the results, and then the settings and the finish flag as they still stand."""
        writes = _writes({reg.INIT_DONE: 0, **settings})
        for sram, words in memories.items():
            writes += writes_at(sram.base, words)
        # The SRAMs hang on another bridge than the registers. Reading back makes sure that the
        # last write has landed before `init_done` can overtake it.
        ends = [sram.address(len(words) - 1) for sram, words in memories.items()]
        for sram, last in zip(memories, transfer(self._bus, writes, ends), strict=True):
            if last != memories[sram][-1]:
                raise EngineError(f"the {sram.name} SRAM does not hold what was written to it")
        transfer(self._bus, _writes({reg.INIT_DONE: 1}), [])
        self._wait(settings[reg.GAMES_PER_LANE] * self.geometry.total_lanes, report)
        results = sorted((*reg.MAP.counters, reg.CLOCKS, reg.ERROR), key=lambda each: each.offset)
        return self._read(*results, *settings, reg.FINISH_SIMULS)

    def _wait(self, games: int, report: Callable[[int], None]) -> None:
        played = stalled = 0
        polled = reg.FINISH_SIMULS, reg.INIT_DONE, reg.GAMES_PLAYED
        while (status := self._read(*polled))[reg.FINISH_SIMULS] != 1:
            if not status[reg.INIT_DONE]:
                raise EngineError("the engine was reset or stopped during the run")
            now = status[reg.GAMES_PLAYED]
            if played < now <= games:
                played, stalled = now, 0
                report(played)
            elif stalled >= STALL_CLOCKS:
                raise EngineError(
                    f"the engine timed out: it has not finished, and has stood at {played:,} of "
                    f"{games:,} games for {stalled:,} clocks"
                )
            self._bus.wait(POLL_CLOCKS)
            stalled += POLL_CLOCKS

    def _counts(self, settings: Mapping[Register, int], results: Mapping[Register, int]) -> Counts:
        code = results[reg.ERROR]
        counts = from_registers({counter: results[counter] for counter in reg.MAP.counters})
        expected = {**settings, reg.FINISH_SIMULS: 1}
        for register, value in expected.items():
            if results[register] != value:
                raise EngineError(
                    f"the engine was reset or written to during the run: {register.name} changed"
                )
        if code != ErrorCode.NONE:
            meaning = reg.MAP.errors.get(code, "?")
            raise EngineError(f"the engine refused with error {code}: {meaning}")
        games = settings[reg.GAMES_PER_LANE] * self.geometry.total_lanes
        decided = counts.wins + counts.ties + counts.dealer_blackjacks
        if counts.games != games or max(decided, sum(counts.cards)) > games:
            raise EngineError(f"the engine's counts do not fit a run of {games:,} games: {counts}")
        return counts

    def _tidy(self, cards: Sequence[int]) -> None:
        """Leave the engine as the original host program expects to find it."""
        writes = _writes({each: each.reset for each in (reg.INIT_DONE, *reg.SETTINGS)})
        used = (index for index in range(reg.ORIGINAL_CARD_WORDS, len(cards)) if cards[index])
        transfer(self._bus, writes + [(reg.CARDS.address(index), 0) for index in used], [])


def _writes(values: Mapping[Register, int]) -> list[Write]:
    return [(reg.PIO.address(register.word), value) for register, value in values.items()]
