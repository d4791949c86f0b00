// For the induction: how the lane's own counter stands to the reports.
wire [20:0] dut$games_left;
always @* if (run && !idle[1:0]) assert (dut$games_left + with_this + 21'd1 == {1'b0, job_games});
