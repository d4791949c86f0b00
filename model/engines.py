"""Every engine, by name."""

from .hand.geometry import HAND
from .shoe.geometry import SHOE

ENGINES = {engine.name: engine for engine in (HAND, SHOE)}
