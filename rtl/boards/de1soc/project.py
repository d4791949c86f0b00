"""A Quartus project of the engine alone, which gives its true area and clock rate."""

from ...toolchain.synthesis import DEVICE
from ...toolchain.verilog import TOP
from .target import CLOCK, RESET, Target


def project(target: Target) -> str:
    return f'# quartus_sh --flow compile {TOP}\nPROJECT_REVISION = "{TOP}"\n'


def settings(target: Target) -> str:
    assignments = {
        "FAMILY": '"Cyclone V"',
        "DEVICE": DEVICE,
        "TOP_LEVEL_ENTITY": TOP,
        "VERILOG_FILE": f"{TOP}.v",
        "SDC_FILE": f"{TOP}.sdc",
        "PROJECT_OUTPUT_DIRECTORY": "output_files",
    }
    pins = [RESET, *(port.name + "[*]" * (port.width > 1) for port in target.ports)]
    lines = [f"set_global_assignment -name {name} {value}" for name, value in assignments.items()]
    lines += ["", "# Only the clock has a real pin, so that it is routed as a clock."]
    lines += [f"set_instance_assignment -name VIRTUAL_PIN ON -to {pin}" for pin in pins]
    return "\n".join(lines) + "\n"


def constraints(target: Target) -> str:
    return f"""\
# For the stand-alone project only. In a system, derive_pll_clocks finds the engine's clock.
# Paths to and from the virtual pins are not timed.
create_clock -name {CLOCK} -period {1000 / target.mhz:.3f} [get_ports {CLOCK}]
derive_clock_uncertainty
"""
