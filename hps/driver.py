"""The one driver. It knows the engine only through the register map."""

from collections.abc import Callable, Mapping, Sequence

from ..model.engine import plan
from ..model.engine.bus import WordBus, write_block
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
        self.geometry = self._identify()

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
            self._write(reg.INIT_DONE, 0)
            self._fill(reg.CARDS, cards)
            for run in plan.runs(games, seed, self.geometry):
                settings = settings_for(query, run.games_per_lane)
                self._start(settings, run.seed_words)
                self._wait(run.games_per_lane * self.geometry.total_lanes, report)
                clocks += self._read(reg.CLOCKS)
                counts += self._collect(settings)
                report(0)
        finally:
            self._tidy(cards)
        return estimate(query, counts, seed, clocks or None)

    def _read(self, register: Register) -> int:
        return self._bus.read(reg.PIO.address(register.word))

    def _write(self, register: Register, value: int) -> None:
        self._bus.write(reg.PIO.address(register.word), value)

    def _identify(self) -> Geometry:
        identity = self._read(reg.IDENTITY)
        if identity != reg.MAGIC:
            raise EngineError(
                f"no holecard engine answers: its identity register reads {identity:#010x}, "
                f"not {reg.MAGIC:#010x}"
            )
        version, core = self._read(reg.VERSION), self._read(reg.CORE)
        cores = {declared.number: name for name, declared in CORES.items()}
        if version != reg.MAP_VERSION or core not in cores:
            raise EngineError(
                f"the engine has register map {version} and core {core}, which this driver does "
                "not know: use the release of holecard that generated it"
            )
        try:
            return Geometry(cores[core], self._read(reg.BLOCKS), self._read(reg.LANES))
        except InputError as error:
            raise EngineError(f"the engine reports an impossible geometry: {error}") from None

    def _fill(self, sram: Region, words: Sequence[int]) -> None:
        write_block(self._bus, sram.base, words)
        # The SRAMs hang on another bridge than the registers. Reading back makes sure that the
        # last write has landed before `init_done` can overtake it.
        if self._bus.read(sram.address(len(words) - 1)) != words[-1]:
            raise EngineError(f"the {sram.name} SRAM does not hold what was written to it")

    def _start(self, settings: Mapping[Register, int], seed_words: Sequence[int]) -> None:
        self._write(reg.INIT_DONE, 0)
        for register, value in settings.items():
            self._write(register, value)
        self._fill(reg.SEEDS, seed_words)
        self._write(reg.INIT_DONE, 1)

    def _wait(self, games: int, report: Callable[[int], None]) -> None:
        played = stalled = 0
        while self._read(reg.FINISH_SIMULS) != 1:
            if not self._read(reg.INIT_DONE):
                raise EngineError("the engine was reset or stopped during the run")
            now = self._read(reg.GAMES_PLAYED)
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

    def _collect(self, settings: Mapping[Register, int]) -> Counts:
        code = self._read(reg.ERROR)
        counts = from_registers({counter: self._read(counter) for counter in reg.MAP.counters})
        expected = {**settings, reg.FINISH_SIMULS: 1}
        for register, value in expected.items():
            if self._read(register) != value:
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
        self._write(reg.INIT_DONE, 0)
        for register in reg.SETTINGS:
            self._write(register, register.reset)
        for index in range(reg.ORIGINAL_CARD_WORDS, len(cards)):
            if cards[index]:
                self._bus.write(reg.CARDS.address(index), 0)
