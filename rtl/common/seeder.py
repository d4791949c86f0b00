"""From the seed SRAM, through one shared mixer, into every block's LFSR bank."""

from amaranth import Cat, Const, Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.engine.lfsr import (
    GOLDEN_RATIO,
    LFSRS,
    MIX_FACTORS,
    MIX_SHIFTS,
    SEEDING_STEPS,
    SEEDS_PER_BLOCK,
)
from ...model.hand.registers import SEEDS
from ..hand.layouts import FEEDBACK, delayed, named
from .lfsr import feedback

_MIX_CLOCKS = 2 + 2 * len(MIX_FACTORS)


def _mix(m: Module, word: Value, salt: Value) -> Value:
    """`model.lfsr.mix`, `_MIX_CLOCKS` later. Each product is three that fit a DSP block."""
    # The word leaves its SRAM too late in the clock to be added in the same one.
    h = delayed(m, "salted", (delayed(m, "plain", word) + delayed(m, "its_salt", salt))[:32])
    for n, (shift, factor) in enumerate(zip(MIX_SHIFTS, MIX_FACTORS, strict=False)):
        x, k = named(m, f"folded{n}", h ^ h[shift:]), Const(factor, 32)
        low = delayed(m, f"low{n}", x[:16] * k[:16])
        cross_a = delayed(m, f"cross{n}a", (x[:16] * k[16:])[:16])
        cross_b = delayed(m, f"cross{n}b", (x[16:] * k[:16])[:16])
        h = delayed(m, f"product{n}", Cat(low[:16], low[16:] + cross_a + cross_b)[:32])
    return Cat((h ^ h[MIX_SHIFTS[-1] :])[:31], 1)


class Seeder(wiring.Component):
    """Seeds the blocks in turn while `run` is high, in 20 clocks each.

    Four clocks mix a block's words into the seeder's own LFSRs. For sixteen more these step,
    and `block` copies them from `bits`. `word` must follow `address` by one clock.
    """

    def __init__(self, blocks: int) -> None:
        self._blocks = blocks
        super().__init__(
            {
                "run": In(1),
                "address": Out(SEEDS.address_bits),
                "word": In(32),
                "valid": Out(1),
                "block": Out(range(blocks + 1)),
                "bits": Out(FEEDBACK),
                "done": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        slots = SEEDS_PER_BLOCK + SEEDING_STEPS
        slot = Signal(range(slots))
        blocks_read = Signal(range(self._blocks + 1))
        salt = Signal(32)
        active = named(m, "active", self.run & (blocks_read != self._blocks))
        reading = named(m, "reading", active & (slot < SEEDS_PER_BLOCK))
        with m.If(active):
            m.d.sync += slot.eq(slot + 1)
            with m.If(slot == slots - 1):
                m.d.sync += [slot.eq(0), blocks_read.eq(blocks_read + 1)]
        with m.If(reading):
            m.d.sync += [self.address.eq(self.address + 1), salt.eq(salt + GOLDEN_RATIO)]

        # What to do with the LFSRs travels beside the word, through the SRAM and the mixer.
        loads = Signal(1 + _MIX_CLOCKS)
        steps = Signal(1 + _MIX_CLOCKS)
        m.d.sync += [loads.eq(Cat(reading, loads)), steps.eq(Cat(active & ~reading, steps))]
        seed = _mix(m, self.word, salt)
        bank = [Signal(32, name=name, reset_less=True) for name in FEEDBACK.members]
        for lfsr, z, following in zip(LFSRS, bank, [*bank[1:], seed], strict=True):
            unused = 32 - lfsr.degree
            with m.If(loads[-1]):
                m.d.sync += z.eq(following)
            with m.Else():
                m.d.sync += z.eq(Cat(feedback(lfsr, z, unused + lfsr.stride), z[unused:]))
            m.d.comb += self.bits[z.name].eq(z)

        m.d.sync += [self.valid.eq(steps[-1]), self.done.eq(self.block == self._blocks)]
        with m.If(self.valid & ~steps[-1]):
            m.d.sync += self.block.eq(self.block + 1)

        with m.If(~self.run):
            counters = slot, blocks_read, salt, self.address, self.block
            m.d.sync += [each.eq(0) for each in (*counters, loads, steps, self.valid, self.done)]
        return m
