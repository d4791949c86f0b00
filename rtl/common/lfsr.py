"""A block's random number generator."""

from amaranth import Cat, Module, Mux, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.engine.lfsr import LFSRS, Lfsr
from ..hand.layouts import FEEDBACK


def feedback(lfsr: Lfsr, z: Signal, width: int) -> Signal:
    """The low `width` bits of an LFSR's next state."""
    low = lfsr.degree - lfsr.stride
    return z[low : low + width] ^ z[low - lfsr.tap : low - lfsr.tap + width]


class LfsrBank(wiring.Component):
    """LFSR113: four LFSRs whose XOR is 32 random bits. `word` changes the clock after `step`.

    The bank has no parallel load, which would cost a multiplexer for each of its 128 bits.
    While `seeding`, it shifts in the seeder's feedback in place of its own, and after
    `SEEDING_STEPS` clocks it is a copy of the seeder's LFSRs. That takes 40 multiplexers.
    """

    def __init__(self) -> None:
        super().__init__(
            {"seeding": In(1), "seed_bits": In(FEEDBACK), "step": In(1), "word": Out(32)}
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        z1, z2, z3, z4 = bank = [Signal(32, name=name) for name in FEEDBACK.members]
        with m.If(self.seeding | self.step):
            for lfsr, z in zip(LFSRS, bank, strict=True):
                fresh = Mux(self.seeding, self.seed_bits[z.name], feedback(lfsr, z, lfsr.stride))
                m.d.sync += z.eq(Cat(fresh, z))
        m.d.comb += self.word.eq(z1 ^ z2 ^ z3 ^ z4)
        return m
