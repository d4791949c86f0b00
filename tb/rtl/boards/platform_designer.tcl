# A mock of the Platform Designer and Quartus commands that the generated files use.
# It checks names and argument counts, not Intel's behaviour.

proc record {args} { puts "RECORD\t[join $args \t]" }

rename package tcl_package
proc package {args} {
    if {[lrange $args 0 2] ne {require -exact qsys}} { return [tcl_package {*}$args] }
}

# The commands of a _hw.tcl file, a Quartus project and its constraints only record themselves.
foreach {command arguments} {
    set_module_property {name value}
    add_fileset {name kind callback title}
    set_fileset_property {fileset name value}
    add_fileset_file {name kind source path role}
    add_interface {name kind direction}
    set_interface_property {interface name value}
    add_interface_port {interface port role direction width}
    set_global_assignment {-name name value}
    set_instance_assignment {-name name value -to target}
    create_clock {-name name -period period ports}
    derive_clock_uncertainty {}
} {
    proc $command $arguments {record {*}[info level 0]}
}
proc get_ports {name} { return $name }
proc * {} { return {[*]} }

# A system: instances with a kind and interfaces, each with its span or {}.
set ::instances {}
set ::connections {}
set ::exports {}
set ::parameters {}
set ::catalogue {altera_pll {refclk {} reset {} outclk0 {} locked {}}}

proc instance {name kind interfaces} {
    dict set ::instances $name [dict create kind $kind interfaces $interfaces]
}

proc load_component {path} {
    set ::described {}
    set loader [interp create]
    foreach command {package set_module_property add_fileset set_fileset_property
                     add_fileset_file add_interface set_interface_property add_interface_port} {
        interp alias $loader $command {} describe $command
    }
    $loader eval [list source $path]
    dict set ::catalogue $::described_name $::described
}

proc describe {command args} {
    lassign $args first second role direction width
    if {$command eq "set_module_property" && $first eq "NAME"} { set ::described_name $second }
    if {$command eq "add_interface"} { dict set ::described $first {} }
    if {$command eq "add_interface_port" && $role eq "address"} {
        dict set ::described $first [expr {4 << $width}]
    }
}

proc get_instances {} { dict keys $::instances }
proc get_instance_interfaces {name} { dict keys [dict get $::instances $name interfaces] }
proc get_instance_property {name property} {
    dict get [list CLASS_NAME [dict get $::instances $name kind]] $property
}
proc span_of {point} { dict get $::instances {*}[linsert [split $point .] 1 interfaces] }
proc get_instance_interface_parameter_value {name interface parameter} {
    if {$parameter ne "addressSpan" || [span_of $name.$interface] eq ""} { error "no $parameter" }
    span_of $name.$interface
}
proc add_instance {name kind} {
    if {[dict exists $::instances $name]} { error "$name exists" }
    instance $name $kind [dict get $::catalogue $kind]
}
proc remove_instance {name} {
    dict unset ::instances $name
    dict for {connection _} $::connections {
        if {[regexp "(^|/)$name\\." $connection]} { dict unset ::connections $connection }
    }
}
proc set_instance_parameter_value {name parameter value} {
    dict get $::instances $name
    dict set ::parameters $name.$parameter $value
}

proc get_interfaces {} { dict keys $::exports }
proc get_interface_property {name property} {
    dict get [list EXPORT_OF [dict get $::exports $name]] $property
}

proc add_connection {start end} {
    span_of $start
    span_of $end
    dict set ::connections $start/$end {}
}
proc get_connections {{point *}} { dict keys $::connections $point/* }
proc get_connection_property {connection property} {
    lassign [split $connection /] start end
    set type [expr {[dict get $::connections $connection] eq "" ? "clock" : "avalon"}]
    dict get [list START $start END $end TYPE $type] $property
}
proc get_connection_parameter_value {connection parameter} {
    dict get $::connections $connection $parameter
}
proc set_connection_parameter_value {connection parameter value} {
    dict set ::connections $connection [dict replace [dict get $::connections $connection] \
        $parameter $value]
}

set ::messages {{Warning: SDRAM: an ordinary message}}
proc validate_system {} { return $::messages }

proc save_system {} {
    dict for {name instance} $::instances { record instance $name [dict get $instance kind] }
    dict for {name value} $::parameters { record parameter $name $value }
    dict for {name values} $::connections { record connection $name [lindex $values 1] }
}
