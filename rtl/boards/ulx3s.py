"""The ULX3S, with each of its four chips. Every size here has been routed: see docs/speed.md."""

from amaranth.build import Platform
from amaranth.lib.io import PortLike
from amaranth_boards import ulx3s

from ...model.hand.geometry import FSM, PIPELINED
from ...model.shoe.geometry import SHOE
from .board import Size
from .ecp5 import Ecp5Board

_SIZES = {
    "12F": {PIPELINED: Size(10, 100), FSM: Size(20, 50), SHOE.name: Size(1, 90)},
    "25F": {PIPELINED: Size(14, 100), FSM: Size(20, 50), SHOE.name: Size(2, 90)},
    "45F": {FSM: Size(60, 50), PIPELINED: Size(30, 80), SHOE.name: Size(6, 90)},
    "85F": {PIPELINED: Size(54, 80), FSM: Size(100, 50), SHOE.name: Size(6, 100)},
}


def _held_high(platform: Platform) -> list[PortLike]:
    """Left low, the ESP32's boot pin makes the board restart."""
    return [platform.request("esp32", dir="-").gpio0]


BOARDS = [
    Ecp5Board(
        name=f"ulx3s-{part.lower()}",
        sizes=sizes,
        platform=getattr(ulx3s, f"ULX3S_{part}_Platform"),
        loader_name="ulx3s",
        held_high=_held_high,
    )
    for part, sizes in _SIZES.items()
]
