"""The timing of one short run, from the engine in Amaranth's simulator."""

from itertools import groupby
from typing import Any

from amaranth import Fragment
from amaranth.sim import Simulator, SimulatorContext
from schemdraw.logic import TimingDiagram

from holecard.model import Geometry, Query
from holecard.model.hand import registers as reg
from holecard.model.hand.job import card_words_for, settings_for
from holecard.rtl import Engine

from .sheet import ACCENT, WIRE, Sheet

_QUERY, _GAMES = Query.parse("10,3", dealer="7"), 2
_HOSTS = "init_done", "finish_simuls"  # the handshake; the other signals are the engine's own

Sample = dict[str, int | str]


def _simulate() -> list[Sample]:
    """What the host does and the signals show, in every clock."""
    engine = Engine(Geometry.of("fsm", 1))
    design = Fragment.get(engine, None)
    control, tally = (design.find_subfragment(name).origins[0] for name in ("control", "tally"))
    signals = {name: getattr(control, name) for name in ("init_done", "counted", "load", "loaded")}
    signals |= {"play": control.play, "games_played": tally.counters.games_played}
    signals |= {"tallied": control.tallied, "finish_simuls": control.status.finish_simuls}
    samples: list[Sample] = []

    async def host(ctx: SimulatorContext) -> None:
        async def access(doing: str, agent: Any, word: int, value: int | None = None) -> int:
            """A write, or without a value a read."""
            strobe = agent.read if value is None else agent.write
            ports = agent.address, agent.writedata, agent.byteenable, strobe
            for port, level in zip(ports, (word, value or 0, 0b1111, 1), strict=True):
                ctx.set(port, level)
            samples.append({"host": doing, **{name: ctx.get(signals[name]) for name in signals}})
            await ctx.tick()
            ctx.set(strobe, 0)
            return int(ctx.get(agent.readdata))

        seeds = range(engine.geometry.seed_words)
        for agent, words in (engine.cards, card_words_for(_QUERY.shoe)), (engine.seeds, seeds):
            for index, word in enumerate(words):
                await access("fill", agent, index, word)
        for register, value in settings_for(_QUERY, _GAMES).items():
            await access("fill", engine.pio, register.word, value)
        await access("start", engine.pio, reg.INIT_DONE.word, 1)
        while not await access("poll finish_simuls", engine.pio, reg.FINISH_SIMULS.word):
            pass
        for register in reg.MAP.results:
            await access("read", engine.pio, register.word)
        for _ in range(3):
            await access("stop", engine.pio, reg.INIT_DONE.word, 0)

    simulator = Simulator(design)
    simulator.add_clock(20e-9)
    simulator.add_testbench(host)
    simulator.run()
    return samples


def _wave(name: str, values: list[int | str], as_text: bool) -> dict[str, Any]:
    """One row, in WaveJSON."""
    stretches = [(value, len(list(same))) for value, same in groupby(values)]
    wave = "".join(("=" if as_text else str(value)) + "." * (n - 1) for value, n in stretches)
    data = [str(value) for value, _ in stretches]
    return {"name": name, "wave": wave, "data": data, "color": ACCENT if name in _HOSTS else WIRE}


def timing() -> Sheet:
    """A column for each clock in which something changes, and none for those between."""
    samples = _simulate()
    start = [sample["init_done"] for sample in samples].index(1)
    clocks = [n for n, sample in enumerate(samples) if n == 0 or sample != samples[n - 1]]
    rows = [{"name": "from clock", "data": [str(n - start) for n in clocks]}]
    for name in samples[0]:
        values = [samples[n][name] for n in clocks]
        rows.append(_wave(name, values, as_text=name in ("host", "games_played")))
    sheet = Sheet()
    colors = {"namecolor": WIRE, "datacolor": WIRE}
    sizes = {"fontsize": 11, "datafontsize": 10, "risetime": 0.1, "ygap": 0.35}
    sheet.drawing.add(TimingDiagram({"signal": rows}, grid=False, **colors, **sizes))
    return sheet
