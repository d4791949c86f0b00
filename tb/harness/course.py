"""Follows one run of any engine through `Control`, to say at which step it went wrong."""

import cocotb
from cocotb.task import bridge
from cocotb.triggers import FallingEdge

from holecard.model import EngineError
from holecard.model.engine.registers import ERROR, FINISH_SIMULS, INIT_DONE, PIO
from tb.harness.bus import CocotbBus

# `Control`'s ports in the order in which they rise, and who raises each.
STEPS = {
    "init_done": "the register bank",
    "counted": "the census",
    "load": "control",
    "loaded": "the loader and the seeder",
    "play": "control",
    "tallied": "the tally",
}


class _WitnessBus(CocotbBus):
    """Reads the results before each stop, for a driver that gives up keeps them to itself."""

    def __init__(self, host, registers):
        super().__init__(host)
        self._results, self._write, self.write = registers.results, self.write, self._witness
        self.results = {}

    def _witness(self, address, value):
        if (address, value) == (PIO.address(INIT_DONE.word), 0):
            self.results = {each.name: self.read(PIO.address(each.word)) for each in self._results}
        self._write(address, value)


class Course:
    """`all_done()` tells whether every lane is. `raisers` renames units of `STEPS`.

    results    The engine's counters and status by name, as the run left them.
    complaint  Why the driver gave up, or None.
    """

    def __init__(self, dut, all_done, **raisers):
        self._dut, self._all_done, self._raisers = dut, all_done, STEPS | raisers
        self._pending, self._too_soon = list(STEPS), None
        self.results, self.complaint = {}, None

    async def run(self, host, registers, program):
        """`program` takes a bus, and makes one run."""
        bus = _WitnessBus(host, registers)
        cocotb.start_soon(self._watch())
        try:
            await bridge(program)(bus)
        except EngineError as error:
            self.complaint = str(error)
        self.results = bus.results

    def fault(self):
        """One for which no lane can be to blame."""
        if code := self.results.get(ERROR.name):
            return f"The engine refuses a good job with error {code}: look at what checks it."
        if self._too_soon:
            return self._too_soon
        if self._pending and self.results.get(FINISH_SIMULS.name):
            return f"`finish_simuls` rises before `{self._pending[0]}`: look at control."
        return self.stall() if "play" in self._pending else None

    def stall(self):
        """The step that never came. A hung lane stalls the run too, so ask the lanes first."""
        if self._pending:
            return f"`{self._pending[0]}` never rises: look at {self._raisers[self._pending[0]]}."
        if not self.results.get(FINISH_SIMULS.name):
            return "`finish_simuls` never rises: look at control."
        return None

    def _high(self, step):
        # A port that an edit has left unused is not in the Verilog.
        return hasattr(self._dut.control, step) and getattr(self._dut.control, step).value == 1

    async def _watch(self):
        while self._pending:
            await FallingEdge(self._dut.clk)
            while self._pending and self._high(self._pending[0]):
                self._pending.pop(0)
            for step in self._pending[1:]:
                if STEPS[step] == "control" and self._high(step):
                    self._too_soon = f"`{step}` rises before `{self._pending[0]}`: look at control."
                    return
        if not self._all_done():
            self._too_soon = "`tallied` rises before every lane is done: look at the tally."
