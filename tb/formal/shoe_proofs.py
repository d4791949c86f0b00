"""The shoe engine's units, as `proofs.py` proves them."""

from amaranth import Array
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from holecard.model.shoe.bins import BINS
from holecard.rtl.shoe.layouts import REPORT, Task

CONSTANTS = f"localparam PREPARE = {Task.PREPARE.value}, BINS = {BINS}, REPORT_BITS = {REPORT.size};"
# A memory may start with anything.
BLANK = "memory_collect; setparam -set INIT 1'bx t:$mem_v2"


def with_a_window(unit, *memories):
    """The unit with one more read port on those memories, which `peek` addresses as one."""

    class Windowed(unit):
        peek: In(12)
        peeked: Out(20)

        def elaborate(self, platform):
            m = super().elaborate(platform)
            ports = [m.submodules[name].read_port(domain="comb") for name in memories]
            m.d.comb += [port.addr.eq(self.peek) for port in ports]
            m.d.comb += self.peeked.eq(Array(port.data for port in ports)[self.peek[11]])
            return m

    return Windowed
