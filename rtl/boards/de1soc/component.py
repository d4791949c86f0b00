"""The engine as a Platform Designer component. The properties are in Intel's document 683091."""

from ....model.hand import registers as reg
from ...toolchain.verilog import TOP
from .target import CLOCK, RESET, Target

# Later releases of Quartus Prime Standard and Lite still serve this version of the commands.
REQUIRE_QSYS = "package require -exact qsys 15.0"

_AGENT_PROPERTIES = {
    "associatedClock": "clock",
    "associatedReset": "reset",
    "addressUnits": "WORDS",
    "bitsPerSymbol": 8,
    "timingUnits": "Cycles",
    "readLatency": 1,
    "readWaitTime": 0,  # the default is 1
    "writeWaitTime": 0,
    "setupTime": 0,
    "holdTime": 0,
    "maximumPendingReadTransactions": 0,  # there is no readdatavalid
}


def component(target: Target) -> str:
    agents = "\n".join(_agent(region.name, target) for region in reg.MAP.regions)
    return f"""\
{REQUIRE_QSYS}

set_module_property NAME {TOP}
set_module_property VERSION {reg.MAP_VERSION}.0
set_module_property DISPLAY_NAME "holecard blackjack engine"
set_module_property DESCRIPTION "{target.geometry}"
set_module_property INSTANTIATE_IN_SYSTEM_MODULE true
set_module_property EDITABLE false

{_fileset("QUARTUS_SYNTH")}
{_fileset("SIM_VERILOG")}
add_interface clock clock end
add_interface_port clock {CLOCK} clk Input 1

add_interface reset reset end
set_interface_property reset associatedClock clock
set_interface_property reset synchronousEdges BOTH
add_interface_port reset {RESET} reset Input 1

{agents}"""


def _fileset(kind: str) -> str:
    return f"""\
add_fileset {kind} {kind} "" ""
set_fileset_property {kind} TOP_LEVEL {TOP}
add_fileset_file {TOP}.v VERILOG PATH {TOP}.v TOP_LEVEL_FILE
"""


def _agent(agent: str, target: Target) -> str:
    lines = [f"add_interface {agent} avalon end"]
    lines += [f"set_interface_property {agent} {k} {v}" for k, v in _AGENT_PROPERTIES.items()]
    lines += [
        f"add_interface_port {agent} {port.name} {port.role} "
        f"{'Input' if port.is_input else 'Output'} {port.width}"
        for port in target.ports
        if port.agent == agent
    ]
    return "\n".join(lines) + "\n"
