// Every event of every lane is added once, and `done` comes with the last of them.
`define EVENTS(r) {r[7:4] == 10, r[7:4] == 9, r[7:4] == 8, r[7:4] == 7, r[7:4] == 6, \
    r[7:4] == 5, r[7:4] == 4, r[7:4] == 3, r[7:4] == 2, r[7:4] == 1, r[3:0]}
localparam LANES = 7, CLOCKS = 2;

reg [9 * LANES - 1:0] reports_1_ago = 0, reports_2_ago = 0;
reg [1:0] age = 0;
always @(posedge clk) begin
    {reports_2_ago, reports_1_ago} <= {reports_1_ago, reports};
    if (age <= CLOCKS) age <= age + 1;
end

reg [3 * 14 - 1:0] arrived;
reg [8:0] report;
reg [13:0] events;
reg all_done;
integer lane, n;
always @* begin
    {arrived, all_done} = 1;
    for (lane = 0; lane < LANES; lane = lane + 1) begin
        report = reports_2_ago[9 * lane +: 9];
        events = `EVENTS(report);
        all_done = all_done & report[8];
        for (n = 0; n < 14; n = n + 1) arrived[3 * n +: 3] = arrived[3 * n +: 3] + events[n];
    end
end

wire [13:0] right;
reg [32 * 14 - 1:0] expected = 0;
for (genvar c = 0; c < 14; c = c + 1) begin
    always @(posedge clk)
        expected[32 * c +: 32] <= run && !rst ? counts[32 * c +: 32] + arrived[3 * c +: 3] : 0;
end
always @(posedge clk) if (age > CLOCKS) begin
    each_event_once: assert (counts == expected);
    done_with_the_last: assert (done == $past(run && !rst && all_done));
    all_lanes_at_once: cover (done && counts_0 == 2 * LANES && counts_13 == 3);
end
