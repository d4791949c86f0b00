// Every event of every lane is added once, and `done` comes with the last of them.
localparam LANES = 7, CLOCKS = 2;

reg [REPORT_BITS * LANES - 1:0] reports_1_ago = 0, reports_2_ago = 0;
reg [1:0] age = 0;
always @(posedge clk) begin
    {reports_2_ago, reports_1_ago} <= {reports_1_ago, reports};
    if (age <= CLOCKS) age <= age + 1;
end

// In how many of the reports the bits under `mask` are those of `value`.
function [2:0] how_many(input [REPORT_BITS * LANES - 1:0] all, input [REPORT_BITS - 1:0] mask, value);
    integer lane;
    begin
        how_many = 0;
        for (lane = 0; lane < LANES; lane = lane + 1)
            how_many = how_many + ((all[REPORT_BITS * lane +: REPORT_BITS] & mask) == value);
    end
endfunction

`define COUNTER(count, expected, mask, value) \
    reg [31:0] expected = 0; \
    always @(posedge clk) begin \
        expected <= run && !rst ? count + how_many(reports_2_ago, mask, value) : 0; \
        if (age > CLOCKS) assert (count == expected); \
    end
`COUNTERS

wire all_done = how_many(reports_2_ago, 1 << DONE_BIT, 1 << DONE_BIT) == LANES;
always @(posedge clk) if (age > CLOCKS) begin
    done_with_the_last: assert (done == $past(run && !rst && all_done));
    all_lanes_at_once: cover (done && games_played == 2 * LANES && card_ten == 3);
end
