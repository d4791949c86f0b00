"""The engine's register map, served by the model."""

from ...model.hand import registers as reg
from ...model.hand.geometry import Geometry
from ...model.hand.job import Job, Refusal
from ...model.hand.registers import Region, Register

_BY_WORD = {register.word: register for register in reg.REGISTERS}


class ModelBus:
    """A bus whose registers and SRAMs behave as the hardware's, except that no time passes.

    A run is over when the write that starts it returns, and `clocks` stays 0.
    """

    def __init__(self, geometry: Geometry | None = None) -> None:
        self._geometry = geometry or Geometry.of()
        self._srams = {region: [0] * region.words for region in (reg.CARDS, reg.SEEDS)}
        self._values = {register: register.reset for register in reg.REGISTERS}
        self._values |= reg.constants_of(self._geometry)

    def read(self, address: int) -> int:
        return self._word(*reg.locate(address))

    def write(self, address: int, value: int, byteenable: int = 0b1111) -> None:
        region, word = reg.locate(address)
        mask = sum(0xFF << 8 * byte for byte in range(4) if byteenable >> byte & 1)
        merged = self._word(region, word) & ~mask | value & mask
        if region != reg.PIO:
            if word < region.words:
                self._srams[region][word] = merged
        elif word in _BY_WORD and _BY_WORD[word].writable:
            self._store(_BY_WORD[word], merged)

    def wait(self, clocks: int) -> None:
        pass

    def _word(self, region: Region, word: int) -> int:
        if region == reg.PIO:
            return self._values[_BY_WORD[word]] if word in _BY_WORD else 0
        return self._srams[region][word] if word < region.words else 0

    def _store(self, register: Register, value: int) -> None:
        value &= (1 << register.bits) - 1
        if register == reg.INIT_DONE and value != self._values[register]:
            self._values |= self._run() if value else dict.fromkeys(reg.RESULTS, 0)
        self._values[register] = value

    def _run(self) -> dict[Register, int]:
        from ...model.hand.compiled import twin  # needs Numba, which the board does not have

        try:
            job = Job.decode(self._values, self._srams[reg.CARDS])
        except Refusal as refusal:
            return {reg.ERROR: int(refusal.code), reg.FINISH_SIMULS: 1}
        counts = twin.play(job, self._srams[reg.SEEDS], self._geometry)
        return {**dict(zip(reg.COUNTERS, counts.values(), strict=True)), reg.FINISH_SIMULS: 1}
