// Any one word reads as the bytes last written to it, one clock after the read is accepted.
// While the engine has borrowed the memory, the host waits and the engine reads the same.
localparam WORDS = 6;
(* anyconst *) reg [2:0] watched;
reg [31:0] value = 0;
reg host_reads = 0, engine_reads = 0;
wire here = bus_address == watched && !bus_waitrequest;
always @* assume (!(bus_read && bus_write));
always @(posedge clk) begin
    for (integer b = 0; b < 4; b = b + 1)
        if (here && bus_write && bus_byteenable[b] && watched < WORDS)
            value[8 * b +: 8] <= bus_writedata[8 * b +: 8];
    host_reads <= here && bus_read;
    engine_reads <= borrow && address == watched && watched < WORDS;
end

always @* begin
    waits_only_while_borrowed: assert (bus_waitrequest == borrow);
    if (host_reads) the_host_reads_it: assert (bus_readdata == value);
    if (engine_reads) the_engine_reads_it: assert (word == value);
    after_byte_writes: cover (host_reads && value == 32'h00AB00CD);
end
