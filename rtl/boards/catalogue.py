"""Every board that `holecard bitstream` builds for, by name."""

from . import ulx3s
from .board import Board
from .de1soc.standalone import DE1_SOC

BOARDS: dict[str, Board] = {board.name: board for board in (*ulx3s.BOARDS, DE1_SOC)}
