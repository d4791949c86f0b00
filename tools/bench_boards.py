"""Each routed size of the hand engine in Verilator, and what that projects for its board."""

from collections.abc import Iterator, Sequence

from holecard.hps import Driver, ModelBus
from holecard.model import Query
from holecard.model.engine import link
from holecard.model.engine.bus import Write, bursts
from holecard.model.hand.geometry import CORES, Geometry
from holecard.rtl import VerilatorBus
from holecard.rtl.boards.board import Size
from holecard.rtl.boards.catalogue import BOARDS
from holecard.rtl.boards.ecp5 import Ecp5Board

QUERY = Query.parse("10,3", "7")
TRIP_SECONDS = 0.001  # assumed, for a USB serial bridge


class MeteredBus(ModelBus):
    """Adds up the time that the serial link would take, were nothing on it to overlap."""

    seconds = 0.0

    def transfer(self, writes: Sequence[Write], reads: Sequence[int]) -> list[int]:
        addresses = [*(address for address, _ in writes), *reads, link.CHECK]
        size = link.HEADER.size * len(list(bursts(addresses))) + 4 * len(addresses)
        self.seconds += TRIP_SECONDS + 10 * size / link.DEFAULT_BAUD
        return super().transfer(writes, reads)


def routed(kind: str) -> Iterator[tuple[str, Size]]:
    return ((name, b.sizes[kind]) for name, b in BOARDS.items() if isinstance(b, Ecp5Board))


def main() -> None:
    print("Routed: 10,3 against 7. Games a clock are simulated, and the rates are projections.\n")
    print(f"{'':44}{'Games a clock':>14}{'M a second':>12}{'With the link':>15}")
    for core in CORES:
        for name, (blocks, mhz) in routed(core):
            geometry = Geometry.of(core, blocks)
            with VerilatorBus(geometry) as bus:
                odds = Driver(bus).odds(QUERY, seed=1)
            driver = Driver(metered := MeteredBus(geometry))
            metered.seconds = 0  # a port is opened once
            if driver.odds(QUERY, seed=1).counts != odds.counts:
                raise SystemExit(f"The RTL differs from the model for {geometry}")
            a_clock = odds.games / (odds.clocks or 0)
            linked = odds.games / (odds.games / (a_clock * mhz * 1e6) + metered.seconds) / 1e6
            label = f"{name}, {blocks} {core} blocks at {mhz} MHz"
            print(f"{label:44}{a_clock:14.2f}{a_clock * mhz:12,.0f}{linked:15,.0f}", flush=True)


if __name__ == "__main__":
    main()
