"""What one game has taken out of the shoe."""

from amaranth import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from ...model.cards import RANKS
from ...model.hand.card_table import DRAWN_BITS, ORDINAL_BITS
from .layouts import RANK


class DrawnCounts(wiring.Component):
    """A count for each rank, 32 bits in all. `count` follows `rank` at once.

    The caller does the adding, so that ten counts share one incrementer. `clear` beats `write`.
    """

    def __init__(self) -> None:
        super().__init__(
            {
                "rank": In(RANK),
                "count": Out(ORDINAL_BITS),
                "write": In(1),
                "write_rank": In(RANK),
                "write_count": In(ORDINAL_BITS),
                "clear": In(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        counts = {rank: Signal(DRAWN_BITS[rank - 1], name=f"drawn_{rank}") for rank in RANKS}
        with m.Switch(self.rank):
            for rank, count in counts.items():
                with m.Case(rank):
                    m.d.comb += self.count.eq(count)
        for rank, count in counts.items():
            with m.If(self.clear):
                m.d.sync += count.eq(0)
            with m.Elif(self.write & (self.write_rank == rank)):
                m.d.sync += count.eq(self.write_count)
        return m
