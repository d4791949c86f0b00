// From any state at all, and whatever the bus does, a quiet line brings the bridge to rest: until
// it is, `work_left` falls at every clock, and a whole number cannot fall for ever.
wire dut$receiver$busy, dut$receiver$tick, dut$receiver$data__valid;
wire [3:0] dut$receiver$bits_left, dut$transmitter$bits_left;
wire [13:0] dut$receiver$phase, dut$transmitter$phase;
wire dut$transmitter$busy, dut$transmitter$tick;
wire [7:0] dut$queue$inner_level, dut$parser$words_left;
wire dut$queue$r_rdy, dut$parser$moved;
wire [2:0] dut$parser$step;
wire [1:0] dut$parser$bytes_left;
wire [9:0] dut$parser$clocks_left;

wire [19:0] receiving = !dut$receiver$busy ? 0 :
    {1'b1, dut$receiver$bits_left, !dut$receiver$tick, dut$receiver$phase};
wire [9:0] queued = {dut$receiver$data__valid, dut$queue$inner_level, dut$queue$r_rdy};
wire [23:0] parsing = dut$parser$step == 0 ? 0 : {
    dut$parser$words_left, dut$parser$step, dut$parser$bytes_left,
    dut$parser$moved, !dut$parser$clocks_left[9], dut$parser$clocks_left[8:0]
};
wire [19:0] sending = !dut$transmitter$busy ? 0 :
    {1'b1, dut$transmitter$bits_left, !dut$transmitter$tick, dut$transmitter$phase};
wire [73:0] work_left = {receiving, queued, parsing, sending};

reg [2:0] quiet = 0;  // the line takes two clocks to get in
always @(posedge clk) begin
    quiet <= {quiet, rx};
    if (&quiet) comes_to_rest: assert (work_left == 0 || work_left < $past(work_left));
    if (work_left == 0) is_at_rest: assert (!bus_cyc && !bus_stb && !mid_frame);
    a_byte_is_on_its_way: cover (&quiet && dut$receiver$bits_left == 6);
end
