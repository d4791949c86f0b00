// Any one rank reads as the count last written to it, cut to its width, or as 0 after a clear.
(* anyconst *) reg [3:0] watched;
reg [4:0] value = 0;
wire [4:0] mask = (1 << (DRAWN_BITS >> 3 * watched & 7)) - 1;
always @(posedge clk)
    if (clear) value <= 0;
    else if (write && write_rank == watched) value <= write_count & mask;

always @* begin
    assume (watched >= 1 && watched <= 10);
    if (rank == watched) reads_as_written: assert (count == value);
    a_full_count: cover (rank == watched && count == 31);
end
