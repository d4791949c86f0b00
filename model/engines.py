"""Every engine, by its name and by its `identity` register."""

from .hand.geometry import HAND
from .shoe.geometry import SHOE

ENGINES = {engine.name: engine for engine in (HAND, SHOE)}
BY_MAGIC = {engine.magic: engine for engine in ENGINES.values()}
