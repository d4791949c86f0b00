"""A block's random number generator, and the one seeder that fills them all."""

from amaranth import Cat, Const, Elaboratable, Module, Mux, ResetInserter, Signal, Value
from amaranth.lib import data, wiring
from amaranth.lib.wiring import In, Out

from ...model.engine.lfsr import (
    GOLDEN_RATIO,
    LFSRS,
    MIX_FACTORS,
    MIX_SHIFTS,
    SEEDING_STEPS,
    SEEDS_PER_BLOCK,
    Lfsr,
)
from ...model.engine.registers import Region
from .memories import sram_reader
from .wires import delayed, named

# The bits that enter each LFSR of a bank in one step.
FEEDBACK = data.StructLayout({f"z{n}": lfsr.stride for n, lfsr in enumerate(LFSRS, 1)})
SEED = wiring.Signature({"valid": Out(1), "bits": Out(FEEDBACK)})

_SALT_CLOCKS = 2
_MIX_CLOCKS = _SALT_CLOCKS + 2 * len(MIX_FACTORS)


def feedback(lfsr: Lfsr, z: Signal, width: int) -> Signal:
    """The low `width` bits of an LFSR's next state."""
    low = lfsr.degree - lfsr.stride
    return z[low : low + width] ^ z[low - lfsr.tap : low - lfsr.tap + width]


class LfsrBank(wiring.Component):
    """LFSR113: four LFSRs whose XOR is 32 random bits.

    The bank has no parallel load, which would cost a multiplexer for each of its 128 bits.
    Shifting in the seeder's feedback in place of its own takes 40.

    seed  After `SEEDING_STEPS` valid clocks, the bank is a copy of the seeder's LFSRs.
    step  `word` is the next one a clock later.
    """

    seed: In(SEED)
    step: In(1)
    word: Out(32)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        z1, z2, z3, z4 = bank = [Signal(32, name=name) for name in FEEDBACK.members]
        with m.If(self.seed.valid | self.step):
            for lfsr, z in zip(LFSRS, bank, strict=True):
                fresh = Mux(self.seed.valid, self.seed.bits[z.name], feedback(lfsr, z, lfsr.stride))
                m.d.sync += z.eq(Cat(fresh, z))
        m.d.comb += self.word.eq(z1 ^ z2 ^ z3 ^ z4)
        return m


def _mix(m: Module, word: Value, salt: Value, mixed: bool) -> Value:
    """The model's `mix`, `_MIX_CLOCKS` later. Each product is three that fit a DSP block."""
    # The word leaves its SRAM too late in the clock to be added in the same one, and a product
    # takes a whole clock.
    h = named(m, "salted", delayed(m, "plain", word) + delayed(m, "its_salt", salt), 32)
    if not mixed:
        return Cat(delayed(m, "unmixed", h[:31]), 1)
    for n, (shift, factor) in enumerate(zip(MIX_SHIFTS, MIX_FACTORS, strict=False)):
        x, k = delayed(m, f"folded{n}", h ^ h[shift:]), Const(factor, 32)
        low = delayed(m, f"low{n}", x[:16] * k[:16])
        cross_a = delayed(m, f"cross{n}a", (x[:16] * k[16:])[:16])
        cross_b = delayed(m, f"cross{n}b", (x[16:] * k[:16])[:16])
        h = named(m, f"product{n}", Cat(low[:16], low[16:] + cross_a + cross_b), 32)
    return Cat(delayed(m, "mixed", (h ^ h[MIX_SHIFTS[-1] :])[:31]), 1)


class Seeder(wiring.Component):
    """Seeds the blocks in turn while `run` is high, in 20 clocks each.

    Four clocks mix a block's words into the seeder's own LFSRs. For sixteen more these step.
    Unless `mixed`, the words are only salted, which saves six multipliers.

    run      One low clock starts it afresh.
    sram     It reads four words a block, and borrows the memory until it is done.
    seeding  While `valid`, the bank of that `block` must shift in the `bits`.
    done     From the clock after the last of them.
    """

    def __init__(self, blocks: int, seeds: Region, mixed: bool = True) -> None:
        self._blocks, self._mixed = blocks, mixed
        seeding = wiring.Signature({**SEED.members, "block": Out(range(blocks + 1))})
        super().__init__(
            {"run": In(1), "sram": Out(sram_reader(seeds)), "seeding": Out(seeding), "done": Out(1)}
        )

    def elaborate(self, platform: object) -> Elaboratable:
        m = Module()
        sram, seeding = self.sram, self.seeding
        m.d.comb += sram.borrow.eq(self.run & ~self.done)
        slots = SEEDS_PER_BLOCK + SEEDING_STEPS
        slot = Signal(range(slots))
        blocks_read = Signal(range(self._blocks + 1))
        salt = Signal(32)
        active = named(m, "active", blocks_read != self._blocks)
        reading = named(m, "reading", active & (slot < SEEDS_PER_BLOCK))
        with m.If(active):
            m.d.sync += slot.eq(slot + 1)
            with m.If(slot == slots - 1):
                m.d.sync += [slot.eq(0), blocks_read.eq(blocks_read + 1)]
        with m.If(reading):
            m.d.sync += [sram.address.eq(sram.address + 1), salt.eq(salt + GOLDEN_RATIO)]

        # What to do with the LFSRs travels beside the word, through the SRAM and the mixer.
        loads = Signal(1 + (_MIX_CLOCKS if self._mixed else _SALT_CLOCKS))
        steps = Signal(len(loads))
        m.d.sync += [loads.eq(Cat(reading, loads)), steps.eq(Cat(active & ~reading, steps))]
        seed = _mix(m, sram.word, salt, self._mixed)
        bank = [Signal(32, name=name, reset_less=True) for name in FEEDBACK.members]
        for lfsr, z, following in zip(LFSRS, bank, [*bank[1:], seed], strict=True):
            unused = 32 - lfsr.degree
            with m.If(loads[-1]):
                m.d.sync += z.eq(following)
            with m.Else():
                m.d.sync += z.eq(Cat(feedback(lfsr, z, unused + lfsr.stride), z[unused:]))
            m.d.comb += seeding.bits[z.name].eq(z)

        m.d.sync += [seeding.valid.eq(steps[-1]), self.done.eq(seeding.block == self._blocks)]
        with m.If(seeding.valid & ~steps[-1]):
            m.d.sync += seeding.block.eq(seeding.block + 1)
        return ResetInserter(~self.run)(m)
