// For the induction: how the lane's own counter stands to the reports.
wire [19:0] dut$games_left;
wire [3:0] dut$state;
always @* begin
    assert (dut$state <= 13 && report_games == (dut$state == 12));
    if (idle[0]) assert (dut$state == 0 && !report && !reported);
    else begin
        assert (report_done == (dut$state == 0));
        assert ({1'b0, dut$games_left} + reported == job_games);
        if (dut$state != 13) assert (report_done == (dut$games_left == 0));
    end
end
