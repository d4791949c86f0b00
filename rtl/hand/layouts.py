"""The bundles of wires that pass between units."""

from amaranth import Module, Signal, Value
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.engine.lfsr import LFSRS
from ...model.engine.registers import Region
from ...model.hand.card_table import ADDRESS_BITS, ORDINAL_BITS
from ...model.hand.registers import GAME_COUNTER_BITS

RANK = 4  # bits; rank 0 is no card
TOTAL = 5
SCORE = 3  # see hands.score

ENTRY = data.StructLayout({"rank": RANK, "ordinal": ORDINAL_BITS})
HAND = data.StructLayout({"hard": TOTAL, "has_ace": 1})
POLICY = data.StructLayout({"hard": TOTAL, "soft": TOTAL})

# `model.job.Job`, less the shoe. It holds still while the blocks run.
JOB = data.StructLayout(
    {
        "player": HAND,
        "dealer": HAND,
        "player_draws": 1,
        "natural": 1,
        "policy": POLICY,
        "h17": 1,
        "games": GAME_COUNTER_BITS,
        # These follow from the above. The pipelined core has them worked out once for all lanes.
        "first_hand": HAND,  # of whoever draws first
        "score": SCORE,  # the player's, before any draw
        "soft_limit": 4,  # `policy.soft` with the ace as 1
        "peeks": 1,  # the upcard could make a blackjack
    }
)

TABLE_WRITE = data.StructLayout({"valid": 1, "address": ADDRESS_BITS, "entry": ENTRY})

# The bits that enter each LFSR of a bank in one step.
FEEDBACK = data.StructLayout({f"z{n}": lfsr.stride for n, lfsr in enumerate(LFSRS, 1)})

# A lane raises `played` for one clock a game, and the next four fields only with it.
# `done` rises after the last game's report, and stays.
REPORT = data.StructLayout(
    {"played": 1, "win": 1, "tie": 1, "dealer_blackjack": 1, "first_card": RANK, "done": 1}
)

# What a game has in either core: candidates come in, and its cards and results go out.
GAME_PORTS = {
    "run": In(1),
    "job": In(JOB),
    "entry": In(ENTRY),
    "report": Out(REPORT),
    "taken": Out(RANK),
}


def block_signature(lanes: int) -> wiring.Signature:
    """The ports of a block of either core. While `run` is low, its lanes are held cleared."""
    return wiring.Signature(
        {
            "run": In(1),
            "job": In(JOB),
            "table_write": In(TABLE_WRITE),
            "seeding": In(1),
            "seed_bits": In(FEEDBACK),
            "reports": Out(data.ArrayLayout(REPORT, lanes)),
            # The rank that each lane takes, or 0. A game's report comes after its last card,
            # and no later than the next game's first. Only benches look at it.
            "taken": Out(data.ArrayLayout(RANK, lanes)),
        }
    )


def avalon_agent(region: Region, *, waitrequest: bool) -> wiring.Signature:
    """Avalon-MM with word addresses. `readdata` follows an accepted read by one clock."""
    members = {
        "address": In(region.address_bits),
        "read": In(1),
        "readdata": Out(32),
        "write": In(1),
        "writedata": In(32),
        "byteenable": In(4),
    }
    return wiring.Signature(members | ({"waitrequest": Out(1)} if waitrequest else {}))


def named(m: Module, name: str, value: Value, width: int | None = None) -> Signal:
    """A wire for an expression. Amaranth would otherwise repeat its logic at every use."""
    wire = Signal(value.shape() if width is None else width, name=name)
    m.d.comb += wire.eq(value)
    return wire


def delayed(m: Module, name: str, value: Value) -> Signal:
    """`value` one clock later. It needs no reset: what it follows has one."""
    register = Signal(value.shape(), name=name, reset_less=True)
    m.d.sync += register.eq(value)
    return register
