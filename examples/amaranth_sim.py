"""The engine in Amaranth's own simulator: one run, register by register.

Run it with .venv/bin/python. docs/registers.md has the addresses and the handshake.
"""

import random

from amaranth.lib.wiring import PureInterface
from amaranth.sim import Simulator, SimulatorContext

from holecard.model import Geometry, Query, exact_odds
from holecard.rtl import Engine

PLAYER_INIT_HAND, DEALER_TOP, INIT_DONE, NUM_WINS = 0x00, 0x10, 0x20, 0x30
FINISH_SIMULS, GAMES_PER_LANE, GAMES_PLAYED = 0x160, 0x220, 0x244

engine = Engine(Geometry.of("fsm", 2))
query = Query.parse("10,3", dealer="7", decks=1)
seeds = random.Random(1).choices(range(1 << 32), k=engine.geometry.seed_words)


async def write(ctx: SimulatorContext, agent: PureInterface, offset: int, value: int) -> None:
    """One clock is enough: an SRAM makes the host wait only while a run is loading."""
    ctx.set(agent.address, offset // 4)
    ctx.set(agent.writedata, value)
    ctx.set(agent.byteenable, 0b1111)
    ctx.set(agent.write, 1)
    await ctx.tick()
    ctx.set(agent.write, 0)


async def read(ctx: SimulatorContext, agent: PureInterface, offset: int) -> int:
    ctx.set(agent.address, offset // 4)
    ctx.set(agent.read, 1)
    await ctx.tick()
    ctx.set(agent.read, 0)
    return ctx.get(agent.readdata)


async def host(ctx: SimulatorContext) -> None:
    words = (11, *range(2, 11))  # an ace is written as 11
    cards = [word for word, count in zip(words, query.shoe, strict=True) for _ in range(count)]
    for agent, contents in (engine.cards, cards), (engine.seeds, seeds):
        for index, word in enumerate(contents):
            await write(ctx, agent, 4 * index, word)
    for offset, value in (PLAYER_INIT_HAND, 13), (DEALER_TOP, 7), (GAMES_PER_LANE, 50):
        await write(ctx, engine.pio, offset, value)

    await write(ctx, engine.pio, INIT_DONE, 1)
    while not await read(ctx, engine.pio, FINISH_SIMULS):
        await ctx.tick().repeat(100)
    wins, games = await read(ctx, engine.pio, NUM_WINS), await read(ctx, engine.pio, GAMES_PLAYED)
    print(f"Won {wins} of {games} games. The exact chance is {exact_odds(query).win:.1%}.")


simulator = Simulator(engine)
simulator.add_clock(20e-9)
simulator.add_testbench(host)
simulator.run()
