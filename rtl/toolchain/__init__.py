"""From gateware to Verilog, to a compiled simulation and to a netlist."""
