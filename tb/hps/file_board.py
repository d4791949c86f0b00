"""An ordinary file that stands for the board's memory, with the golden reference behind it.

It needs only the standard library, so that it can run beside the board file:

    python -I -S file_board.py holecard.pyz ARGUMENT...
"""

import os
import runpy
import struct
import sys

if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])

from holecard.hps import BoardBus
from holecard.model.hand import reference
from holecard.model.hand import registers as reg
from holecard.model.hand.counts import by_register
from holecard.model.hand.geometry import CORES, Geometry
from holecard.model.hand.job import Job


class FileBoard:
    """It reaches the file by offset, not through the bus that is being tested."""

    def __init__(self, path, base=0):
        self.path, self.base = path, base

    def program(self, geometry):
        with self.path.open("ab") as file:
            file.truncate(1 << 32)  # sparse
        self.set(geometry.constants)
        return self

    def words(self, address, count):
        with self.path.open("rb") as file:
            return list(struct.unpack(f"<{count}I", os.pread(file.fileno(), 4 * count, address)))

    def get(self, register):
        return self.words(reg.PIO.base + self.base + register.offset, 1)[0]

    def set(self, values):
        with self.path.open("r+b") as file:
            for register, value in values.items():
                address = reg.PIO.base + self.base + register.offset
                os.pwrite(file.fileno(), struct.pack("<I", value), address)

    def answer(self):
        """Do what the engine would, now that `init_done` has been written."""
        self.set(dict.fromkeys(reg.MAP.results, 0))
        if self.get(reg.INIT_DONE):
            core, blocks, lanes = map(self.get, (reg.CORE, reg.BLOCKS, reg.LANES))
            geometry = Geometry(list(CORES)[core], blocks, lanes)
            settings = {register: self.get(register) for register in reg.SETTINGS}
            job = Job.decode(settings, self.words(reg.CARDS.base, reg.CARDS.words))
            counts = reference.play(job, self.words(reg.SEEDS.base, geometry.seed_words), geometry)
            self.set(by_register(counts) | {reg.FINISH_SIMULS: 1})

    def answering(self, write):
        """`BoardBus.write`, with an answer after it. A second process would race the driver."""

        def write_and_answer(bus, address, value):
            write(bus, address, value)
            if address == reg.PIO.address(reg.INIT_DONE.word):
                self.answer()

        return write_and_answer


if __name__ == "__main__":
    from pathlib import Path

    board = FileBoard(Path(os.environ["HOLECARD_DEVICE"]), int(os.environ["FILE_BOARD_BASE"]))
    BoardBus.write = board.answering(BoardBus.write)
    sys.argv.pop(0)
    runpy.run_path(sys.argv[0], run_name="__main__")
