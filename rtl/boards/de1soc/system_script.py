"""The `qsys-script` file that adds the engine to Cornell's `computer_640_16bit_video` system."""

from ....model.hand import registers as reg
from ...toolchain.verilog import TOP
from .component import REQUIRE_QSYS
from .target import Target

_FULL_BRIDGE = 0xC0000000

_NAMES = """\
# The base system's names. For another system, change these.
set lightweight_bridge ARM_A9_HPS.h2f_lw_axi_master
set full_bridge        ARM_A9_HPS.h2f_axi_master
set arm_reset          ARM_A9_HPS.h2f_reset
set system_clock       System_PLL.sys_clk
set system_reset       System_PLL.reset_source
set system_mhz         100.0
# This memory fills a third of the chip's M10Ks, so it is removed. Give {} to keep it.
set spare_memory       Onchip_SRAM
"""

# Platform Designer's Tcl is an old one: it lacks `lsort -unique`, for one. So this keeps to
# Tcl 8.0, with no `eq`, `in` or `lassign`, and to numbers that fit 31 bits.
_STEPS = r"""
proc stop {why} {
    error "holecard: $why. The system was not changed."
}

proc holds {items item} {
    return [expr {[lsearch -exact $items $item] >= 0}]
}

proc instance_of {point} {
    return [lindex [split $point .] 0]
}

proc interface_of {point} {
    return [lindex [split $point .] 1]
}

# True if the ARM alone reaches the instance, and none of its interfaces is exported.
proc only_serves {bridge instance} {
    foreach connection [get_connections] {
        set start [get_connection_property $connection START]
        set end [get_connection_property $connection END]
        if {[string match avalon [get_connection_property $connection TYPE]]
                && [string match $instance.* $end] && [string compare $start $bridge]} {
            return 0
        }
    }
    foreach export [get_interfaces] {
        if {[string match $instance.* [get_interface_property $export EXPORT_OF]]} {
            return 0
        }
    }
    return 1
}

proc require_free {agent bridge first bytes advice} {
    foreach connection [get_connections $bridge] {
        set other [get_connection_property $connection END]
        set start [get_connection_parameter_value $connection baseAddress]
        # An agent that does not tell its span holds its first byte at least.
        if {[catch {
            get_instance_interface_parameter_value \
                [instance_of $other] [interface_of $other] addressSpan
        } span] || ![regexp {[1-9]} $span]} {
            set span 1
        }
        if {$start < $first + $bytes && $first < $start + $span} {
            set range [format "0x%X to 0x%X" $first [expr {$first + $bytes - 1}]]
            stop "$agent needs $range on $bridge, but $other is at [format 0x%X $start]: $advice"
        }
    }
}

foreach point [list $lightweight_bridge $full_bridge $arm_reset $system_clock $system_reset] {
    if {![holds [get_instances] [instance_of $point]]
            || ![holds [get_instance_interfaces [instance_of $point]] [interface_of $point]]} {
        stop "the system has no $point: correct the names at the top of this script"
    }
}

# A second run replaces what the first one added.
foreach {instance kind} [list holecard_0 $component holecard_pll altera_pll] {
    if {[holds [get_instances] $instance]} {
        if {[string compare [get_instance_property $instance CLASS_NAME] $kind]} {
            stop "the name $instance belongs to something else: rename that"
        }
        remove_instance $instance
    }
}

set memory_note ""
if {[holds [get_instances] $spare_memory]} {
    if {[only_serves $full_bridge $spare_memory]} {
        remove_instance $spare_memory
        set memory_note "Removed $spare_memory, to free its M10Ks."
    } else {
        set memory_note "Kept $spare_memory, which is in use. The M10Ks may run out."
    }
}

validate_system
foreach {agent bridge offset bytes advice} $agents {
    require_free $agent $bridge $offset $bytes $advice
}

if {[catch {add_instance holecard_0 $component} why]
        || ![holds [get_instance_interfaces holecard_0] clock]} {
    stop "${component}_hw.tcl was not found: put its folder under the project's ip folder ($why)"
}

# The engine has a clock of its own. Platform Designer puts in the clock crossings.
add_instance holecard_pll altera_pll
set_instance_parameter_value holecard_pll gui_reference_clock_frequency $system_mhz
set_instance_parameter_value holecard_pll gui_number_of_clocks 1
set_instance_parameter_value holecard_pll gui_output_clock_frequency0 $engine_mhz
set_instance_parameter_value holecard_pll gui_operation_mode direct
set_instance_parameter_value holecard_pll gui_use_locked false
add_connection $system_clock holecard_pll.refclk
add_connection holecard_pll.outclk0 holecard_0.clock

# The ARM's reset leaves the PLL running, because the engine's reset needs a clock.
add_connection $system_reset holecard_pll.reset
add_connection $system_reset holecard_0.reset
add_connection $arm_reset holecard_0.reset

foreach {agent bridge offset bytes advice} $agents {
    add_connection $bridge holecard_0.$agent
    set_connection_parameter_value $bridge/holecard_0.$agent baseAddress $offset
}

foreach message [validate_system] {
    if {[regexp {Error.*holecard_(0|pll)} $message]} {
        stop $message
    }
}
save_system
puts "Added holecard_0 on a clock of $engine_mhz MHz. $memory_note"
"""


def system_script(target: Target) -> str:
    agents = "".join(f"    {_agent(region, target)} \\\n" for region in reg.MAP.regions)
    return f"""\
# qsys-script --system-file=Computer_System.qsys --script=ip/holecard/add_holecard.tcl
{REQUIRE_QSYS}

{_NAMES}
set component {TOP}
set engine_mhz {target.mhz}.0
# Each agent's bridge, offset and bytes, and what to do if they are taken.
set agents [list \\
{agents}]
{_STEPS}"""


def _agent(region: reg.Region, target: Target) -> str:
    if region == reg.PIO:
        bridge, offset = "lightweight_bridge", target.base
        advice = "move that, or generate these files again with another --base"
    else:
        bridge, offset, advice = "full_bridge", region.base - _FULL_BRIDGE, "move that"
    return f'{region.name} ${bridge} 0x{offset:08X} {4 << region.address_bits} "{advice}"'
