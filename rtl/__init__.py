"""The gateware, as Verilog and as a compiled co-simulation.

Only the names in `__all__` are public.
"""

from .toolchain.cosim import VerilatorBus
from .toolchain.verilog import engine_verilog

__all__ = ["VerilatorBus", "engine_verilog"]
