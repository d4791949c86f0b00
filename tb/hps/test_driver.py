import subprocess
import sys
from types import SimpleNamespace

import pytest

from holecard.hps import Driver, ModelBus
from holecard.model import EngineError, Geometry, InputError, Query
from holecard.model.engine import plan
from holecard.model.engine.link import LinkError
from holecard.model.hand import registers as reg
from tb.harness import scenarios

QUERY = Query.parse("10,3", "7")


class FaultyBus(ModelBus):
    """The model, except that some registers read as a function says."""

    def __init__(self, **readers):
        super().__init__(Geometry.of("fsm", 2))
        self.waited = 0
        self._readers = {
            reg.PIO.address(register.word): readers[register.name]
            for register in reg.MAP.registers
            if register.name in readers
        }

    def read(self, address):
        return self._readers[address](self) if address in self._readers else super().read(address)

    def wait(self, clocks):
        self.waited += clocks


def test_the_model_bus_serves_the_original_host():
    scenarios.original_host(ModelBus(), scenarios.ORIGINAL_RUNS)


def test_the_model_bus_refuses_what_the_hardware_does():
    scenarios.refusals(ModelBus())


def test_the_model_bus_restarts_as_the_hardware_does():
    scenarios.restarts(ModelBus(), [0])


def test_games_round_up_to_a_whole_number_a_lane():
    assert [Driver(ModelBus()).odds(QUERY, games).games for games in (1, 60, 61)] == [60, 60, 120]


def test_a_chosen_seed_repeats_the_result_and_another_does_not():
    driver = Driver(ModelBus())
    first = driver.odds(QUERY, 60_000)
    assert driver.odds(QUERY, 60_000, first.seed) == first
    assert driver.odds(QUERY, 60_000, first.seed + 1).counts != first.counts


def test_long_work_is_split_into_runs_with_their_own_seeds():
    geometry, most = Geometry.of("fsm", 2), reg.MAX_GAMES_PER_LANE
    runs = list(plan.runs(4 * most + 1, 1, geometry))
    assert [run.games_per_lane for run in runs] == [most, most, 1]
    assert len({word for run in runs for word in run.seed_words}) == 3 * 8
    assert len(list(plan.runs(12_000_000, 1, Geometry.of()))) == 1

    steps = []
    odds = Driver(ModelBus(geometry)).odds(QUERY, 4 * most + 1, 1, lambda *step: steps.append(step))
    assert odds.games == sum(odds.counts.cards) == 4 * most + 2
    assert steps == [(played, odds.games) for played in (2 * most, 4 * most, odds.games)]


@pytest.mark.parametrize(
    ("readers", "message"),
    [
        ({"identity": lambda bus: 0xFFFFFFFF}, "no holecard engine"),
        ({"version": lambda bus: 2}, "register map 2"),
        ({"finish_simuls": lambda bus: 0}, "timed out"),
        ({"finish_simuls": lambda bus: 0, "games_played": lambda bus: bus.waited}, "timed out"),
        ({"finish_simuls": lambda bus: 0, "init_done": lambda bus: 0}, "reset or stopped"),
        ({"h17": lambda bus: 1}, "h17 changed"),
        ({"error": lambda bus: 6}, "error 6: a game could run out of cards"),
        ({"games_played": lambda bus: 99}, "do not fit"),
        ({"num_wins": lambda bus: 101}, "do not fit"),
    ],
)
def test_an_engine_that_misbehaves_gets_a_clear_error(readers, message):
    with pytest.raises(EngineError, match=message):
        Driver(FaultyBus(**readers)).odds(QUERY, 100)


def test_a_slow_engine_does_not_time_out_while_it_makes_progress():
    bus = FaultyBus(
        finish_simuls=lambda bus: int(bus.waited > 2_000_000),
        games_played=lambda bus: bus.waited // 20_000,
    )
    assert Driver(bus).odds(QUERY, 100).games == 100


def test_an_interrupted_query_leaves_the_engine_clean():
    def interrupt(*_):
        raise KeyboardInterrupt

    bus = ModelBus()
    with pytest.raises(KeyboardInterrupt):
        Driver(bus).odds(Query.parse("A,2", "7", decks=8, h17=True), 60, progress=interrupt)
    assert not any(bus.read(reg.CARDS.address(word)) for word in range(260, 512))
    assert all(scenarios.read(bus, register) == register.reset for register in reg.SETTINGS)
    assert scenarios.read(bus, reg.INIT_DONE) == 0


def test_later_runs_write_the_cards_again_only_after_a_fault_on_the_link():
    class Flaky(ModelBus):
        starts = fills = 0

        def write(self, address, value):
            self.fills += address == reg.CARDS.base
            self.starts += (address, value) == (reg.PIO.address(reg.INIT_DONE.word), 1)
            if self.starts == 2:
                self.starts += 1
                super().write(reg.CARDS.address(1), 9)
                raise LinkError("a frame went astray")
            super().write(address, value)

    geometry, games = Geometry.of("fsm", 1), 2 * reg.MAX_GAMES_PER_LANE + 1
    bus = Flaky(geometry)
    assert Driver(bus).odds(QUERY, games, 1) == Driver(ModelBus(geometry)).odds(QUERY, games, 1)
    assert bus.fills == 2


def test_what_another_program_left_behind_does_no_harm():
    bus = ModelBus()
    scenarios.fill(bus, reg.CARDS, [99] * reg.CARDS.words)
    for register in (*reg.SETTINGS, reg.INIT_DONE):
        scenarios.write(bus, register, 0xFFFFFFFF)
    scenarios.check_query(bus, QUERY)


def test_no_game_left_after_the_peek_is_explained():
    query = Query.parse("10,3", "A", shoe="1,0,0,0,0,0,0,0,0,400")
    with pytest.raises(InputError, match="play more games"):
        Driver(ModelBus(Geometry.of("fsm", 1))).odds(query, 1, seed=1)


def test_the_driver_and_the_commands_import_only_the_standard_library():
    program = """if True:
        import sys
        before = set(sys.modules)
        import holecard.cli.main
        print({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "{'holecard'}\n"


def test_a_bus_with_only_read_write_and_wait_is_enough():
    model, query = ModelBus(), Query.parse("10,3", "7")
    plain = SimpleNamespace(read=model.read, write=model.write, wait=model.wait)
    assert Driver(plain).odds(query, 6000, 1) == Driver(ModelBus()).odds(query, 6000, 1)


def test_a_bus_moves_blocks_and_closes():
    class Watched(ModelBus):
        closed = False

        def close(self):
            self.closed = True

    with Watched() as bus:
        bus.write_block(reg.SEEDS.address(3), [7, 8, 9])
        assert (bus.read_block(reg.SEEDS.address(2), 5), bus.closed) == ([0, 7, 8, 9, 0], False)
    assert bus.closed
