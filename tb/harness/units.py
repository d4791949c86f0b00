"""Each unit of the gateware on its own, as module `unit`, with its bench."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from holecard.model import Geometry
from holecard.model.engine.registers import Region
from holecard.model.hand.registers import SEEDS
from holecard.rtl.boards.design import Lights
from holecard.rtl.common.control import Control
from holecard.rtl.common.lfsr import LfsrBank, Seeder
from holecard.rtl.common.memories import Sram
from holecard.rtl.common.registers import RegisterBank
from holecard.rtl.common.uartbone import UartBone
from holecard.rtl.common.wishbone import WishboneEngine
from holecard.rtl.hand.block import FsmBlock, PipelinedBlock
from holecard.rtl.hand.card_table import CardMemory, DrawnCounts
from holecard.rtl.hand.decoder import DECODER_CLOCKS, Decoder
from holecard.rtl.hand.engine import Engine
from holecard.rtl.hand.fsm import GameFsm
from holecard.rtl.hand.lane import Lane
from holecard.rtl.hand.loader import Census, Loader
from holecard.rtl.hand.tally import Tally
from holecard.rtl.shoe.block import Block
from holecard.rtl.toolchain.verilog import Exporter
from tb.harness.runner import run_bench
from tb.harness.toy_engine import ToyEngine


@dataclass
class Unit:
    make: Callable
    bench: str = ""
    reset: bool = True
    given: dict = field(default_factory=dict)
    test: str | None = None  # of the bench's, if not all

    @cached_property
    def _built(self):
        component = self.make()
        return component, Exporter().convert(component, "unit", reset=self.reset)

    @property
    def component(self):
        return self._built[0]

    @property
    def verilog(self):
        return self._built[1]

    def run_bench(self, simulator, verilog, folder):
        bench = f"tb.rtl.{self.bench}"
        run_bench(simulator, verilog, "unit", bench, folder, test=self.test, **self.given)


_LINE = {"clocks_a_bit": 25 / 3, "patience": 400}  # 3 Mbaud at a board's slowest clock
UNITS = {
    "lfsr": Unit(LfsrBank, "common.bench_lfsr", reset=False),
    "card_memory": Unit(lambda: CardMemory(1), "hand.bench_card_memory", reset=False),
    "shared_card_memory": Unit(lambda: CardMemory(2), "hand.bench_card_memory", reset=False),
    "drawn": Unit(DrawnCounts, "hand.bench_drawn", reset=False),
    "fsm": Unit(GameFsm, "hand.bench_fsm", reset=False),
    "lane": Unit(Lane, "hand.bench_lane", reset=False),
    "fsm_block": Unit(lambda: FsmBlock(1), "hand.bench_block", reset=False, given={"core": "fsm"}),
    "pipelined_block": Unit(
        lambda: PipelinedBlock(3), "hand.bench_block", False, {"core": "pipelined"}
    ),
    "seeder": Unit(lambda: Seeder(5, SEEDS), "common.bench_seeder"),
    "sram": Unit(lambda: Sram(SEEDS), "common.bench_sram", given={"words": SEEDS.words}),
    "small_sram": Unit(
        lambda: Sram(Region("small", 0, 6)), "common.bench_sram", given={"words": 6}
    ),
    "census": Unit(Census, "hand.bench_census"),
    "loader": Unit(Loader, "hand.bench_loader"),
    "tally": Unit(lambda: Tally(27), "hand.bench_tally", given={"lanes": 27}),
    "small_tally": Unit(lambda: Tally(7), "hand.bench_tally", given={"lanes": 7}),
    "registers": Unit(lambda: RegisterBank(Geometry.of("fsm", 7)), "common.bench_registers"),
    "decoder": Unit(Decoder, "hand.bench_decoder"),
    "control": Unit(lambda: Control(DECODER_CLOCKS), "common.bench_control"),
    "engine": Unit(lambda: Engine(Geometry.of("pipelined", 2, 2)), "hand.bench_engine"),
    "shoe_block": Unit(Block, "shoe.bench_block", False, {"jobs": 4}, "random_rules_and_charts"),
    "uartbone": Unit(lambda: UartBone(**_LINE), "common.bench_uartbone", given=_LINE),
    "wishbone": Unit(lambda: WishboneEngine(ToyEngine()), "common.bench_wishbone"),
    "lights": Unit(lambda: Lights(3), "boards.bench_lights", given={"blink_bits": 3}),
}
