// The census takes a fixed time, in which the blocks and the tally drain, and no count wraps.
reg [9:0] clocks = 0;
always @(posedge clk) clocks <= run && !rst ? clocks + (clocks < 515) : 0;
wire [9:0] dut$index;
wire [13:0] sum = counts_0 + counts_1 + counts_2 + counts_3 + counts_4 + counts_5 + counts_6
    + counts_7 + counts_8 + counts_9;
wire [9:0] counted = clocks < 3 ? 0 : clocks - 3;
wire [9:0] within;
for (genvar r = 0; r < 10; r = r + 1) assign within[r] = counts[10 * r +: 10] <= cards;

always @* begin
    takes_a_fixed_time: assert (done == (clocks == 515));
    no_count_wraps: assert (cards <= counted && &within && points <= 10 * cards);
    assert (clocks <= 515 && dut$index == (clocks < 512 ? clocks : 512));
    two_ranks: cover (counts_0 == 2 && counts_9 == 1 && points == 12 && sum == cards);
end
// For the induction: the pipeline holds what the clock count says.
wire [1:0] dut$wanted, dut$ended;
wire [3:0] dut$rank_3;
always @* begin
    assert (dut$ended == {clocks > 513, clocks > 512});
    assert (!(dut$wanted & ~{clocks > 1 && clocks < 514, clocks > 0 && clocks < 513}));
    assert (dut$rank_3 <= (clocks > 2 && clocks < 515 ? 10 : 0));
end
