// Every read, of any address, is answered in one clock as the register map says. Reads change
// nothing, writes change only their enabled bytes, and a run's settings hold still.
always @* assume (!(bus_read && bus_write));
wire [31:0] enabled = {
    {8{bus_byteenable[3]}}, {8{bus_byteenable[2]}}, {8{bus_byteenable[1]}}, {8{bus_byteenable[0]}}
};
reg started = 0;
always @(posedge clk) started <= 1;

`define STORED(name, actual, word, bits, reset) \
    reg [bits - 1:0] name = reset; \
    wire [bits - 1:0] actual; \
    always @(posedge clk) \
        if (rst) name <= reset; \
        else if (bus_write && bus_address == word) \
            name <= name & ~enabled | bus_writedata & enabled; \
    always @* assert (actual == name);
`define LATCHED(name, setting) \
    always @(posedge clk) if (started && !$past(rst)) \
        assert (setting == $past(init_done ? setting : name));
`REGISTERS

wire [31:0] mapped = `READ_MAP;
always @(posedge clk) begin
    if (started && $past(bus_read && !rst)) reads_as_mapped: assert (bus_readdata == $past(mapped));
    a_result_is_read: cover (started && $past(bus_read && bus_address == 12) && bus_readdata == 5);
end
