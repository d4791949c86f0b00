"""Whatever goes wrong ends in the right answer or a clear error, and the next query is right."""

from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from holecard.hps import Driver, ModelBus
from holecard.model import EngineError, Geometry
from holecard.model.hand import registers as reg
from holecard.model.hand.geometry import CORES
from holecard.model.hand.job import card_words_for, settings_for
from holecard.rtl.toolchain import cosim
from tb.harness import scenarios
from tb.harness.marks import long
from tb.harness.queries import VARIED

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("core", CORES)]

QUERY = VARIED["soft against an ace, H17"]
library = cache(cosim.library_for)


def new_engine(core):
    return cosim.LibraryBus(library(Geometry.of(core, 9)), reg.MAP)


def words_of(region):
    return st.integers(0, (1 << region.address_bits) - 1).map(region.address)


addresses = st.one_of(
    st.sampled_from([reg.PIO.address(each.word) for each in reg.MAP.registers if each.writable]),
    st.just(reg.PIO.address(reg.INIT_DONE.word)),
    st.integers(0, 35).map(reg.SEEDS.address),
    *map(words_of, reg.MAP.regions),
)
values = st.integers(0, 1) | st.integers(0, 23) | st.integers(0, 2**32 - 1)
writes = st.tuples(addresses, values, st.just(15) | st.integers(0, 15))


def everything(bus):
    """All that the host can read of an engine with nine blocks, but the clock count."""
    registers = [reg.PIO.address(word) for word in range(reg.PIO.words) if word != reg.CLOCKS.word]
    cards = [reg.CARDS.address(word) for word in range(reg.CARDS.words)]
    return [bus.read(address) for address in (*registers, *cards)]


@settings(max_examples=150)
@given(st.lists(st.tuples(writes, st.sampled_from([0, 0, 1, 300, 1600])), max_size=30))
def test_any_traffic_leaves_the_rtl_as_it_leaves_the_model(core, traffic):
    """The model's runs take no time, so this also shows that writes do not touch a run."""
    rtl, model = buses = new_engine(core), ModelBus(Geometry.of(core, 9))
    for bus in buses:
        scenarios.fill(bus, reg.CARDS, card_words_for(QUERY.shoe))
        for register, value in {**settings_for(QUERY, 20), reg.INIT_DONE: 1}.items():
            scenarios.write(bus, register, value)
    for (address, value, byteenable), pause in traffic:
        if address == reg.PIO.address(reg.GAMES_PER_LANE.word):
            value &= 0xFFF0003F  # a short run, or one that is refused
        for bus in buses:
            bus.write(address, value, byteenable)
            bus.wait(pause)
        if address not in map(reg.PIO.address, (each.word for each in reg.MAP.results)):
            assert rtl.read(address) == model.read(address)
    if scenarios.read(rtl, reg.INIT_DONE):
        scenarios.wait_for_finish(rtl)
    assert everything(rtl) == everything(model)
    scenarios.check_query(rtl, QUERY)


class Sabotaged:
    """A bus on which something happens once, after a given number of clocks."""

    def __init__(self, bus, clock, mishap):
        self._bus, self.clocks_left, self._mishap = bus, clock, mishap

    def _pass(self, clocks):
        before = self.clocks_left if 0 <= self.clocks_left < clocks else None
        self.clocks_left -= clocks
        return before

    def read(self, address):
        if self._pass(1) is not None:
            self._mishap(self._bus)
        return self._bus.read(address)

    def write(self, address, value):
        if self._pass(1) is not None:
            self._mishap(self._bus)
        self._bus.write(address, value)

    def wait(self, clocks):
        if (before := self._pass(clocks)) is not None:
            self._bus.wait(before)
            self._mishap(self._bus)
        self._bus.wait(clocks - (before or 0))


def survives(bus, clock, mishap, expected):
    """Whether the query got an answer, which must be right. If not, the next one must be."""
    try:
        counts = Driver(Sabotaged(bus, clock, mishap)).odds(QUERY, 27, seed=1).counts
    except (EngineError, KeyboardInterrupt):
        assert Driver(bus).odds(QUERY, 27, seed=1).counts == expected, f"after clock {clock}"
        return False
    assert counts == expected, f"at clock {clock}"
    return True


def query_clocks(bus):
    counter = Sabotaged(bus, -1, None)
    Driver(counter).odds(QUERY, 27, seed=1)
    return -counter.clocks_left


def interrupt(bus):
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("mishap", "stride"),
    [
        long(cosim.LibraryBus.reset, 1, id="reset at every clock"),
        pytest.param(cosim.LibraryBus.reset, 17, id="reset"),
        pytest.param(interrupt, 13, id="Ctrl-C"),
    ],
)
def test_at_any_clock(core, mishap, stride):
    bus = new_engine(core)
    expected = scenarios.golden_counts(QUERY, 27, 1, Geometry.of(core, 9))
    clocks = range(0, query_clocks(bus), stride)
    assert False in {survives(bus, clock, mishap, expected) for clock in clocks}


@settings(max_examples=100)
@given(st.integers(600, 2500), writes)
@example(1000, (reg.PIO.address(reg.INIT_DONE.word), 0, 15))
@example(1000, (reg.CARDS.address(0), 9, 15))
def test_another_programs_write_during_a_query(core, clock, write):
    expected = scenarios.golden_counts(QUERY, 27, 1, Geometry.of(core, 9))
    survives(new_engine(core), clock, lambda bus: bus.write(*write), expected)


@pytest.mark.parametrize("floating", [0, 1, 0xFFFFFFFF])
def test_a_bus_that_stops_answering(core, floating):
    engine = new_engine(core)
    expected = scenarios.golden_counts(QUERY, 27, 1, Geometry.of(core, 9))
    total = query_clocks(engine)
    for clock in (*range(8), *range(510, 590), 1500, *range(total - 45, total)):
        line = Sabotaged(engine, clock, None)
        line._mishap = lambda _, line=line: setattr(line, "_bus", Dead(floating))
        try:
            assert Driver(line).odds(QUERY, 27, seed=1).counts == expected, clock
        except EngineError:
            assert Driver(engine).odds(QUERY, 27, seed=1).counts == expected
        else:
            assert clock > total - 20  # only tidying up was left


class Dead:
    def __init__(self, floating):
        self.read = lambda address: floating
        self.write = self.wait = lambda *arguments: None
