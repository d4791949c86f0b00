// `finish_simuls` is never high with counts from another run, whatever the host does and
// whenever reset comes. The units that load are left free, but for what the census's own
// proof shows: it takes at least 8 clocks.
wire dut$registers$init_done, dut$control$status__finish_simuls, dut$census$done;
wire dut$tally$run, dut$tally$done, dut$tally$leaf0$done, dut$block0$orders_run;
wire [2:0] dut$control$status__error, dut$tally$leaf0$sums_games_played;
wire [REPORT_BITS - 1:0] dut$block0$reports;
wire [31:0] dut$tally$counters__games_played;
wire finished = dut$registers$init_done && dut$control$status__finish_simuls;
wire [31:0] games = dut$tally$counters__games_played;
wire [2:0] arriving = dut$tally$leaf0$sums_games_played;
wire [2:0] error = dut$control$status__error;
wire lanes_run = dut$block0$orders_run;

reg [7:0] running = 0;
reg [4:0] lanes_ran = 0;
reg counted = 0, polled = 0, was_finished = 0;
always @(posedge clk) begin
    running <= dut$registers$init_done && !rst ? {running, 1'b1} : 0;
    lanes_ran <= {lanes_ran, lanes_run};
    counted <= dut$tally$run;
    polled <= pio_read && pio_address == FINISH_WORD && !rst;
    was_finished <= finished;
end

always @* begin
    if (!(&running)) assume (!dut$census$done);
    if (dut$tally$run && !counted) begin
        nothing_old_is_counted: assert (!{games, dut$tally$done});
        nothing_old_is_on_its_way: assert (
            !{arriving, dut$tally$leaf0$done, dut$block0$reports});
        the_lanes_have_rested: assert (!lanes_ran && !lanes_run);
    end
    if (finished) of_this_run: assert (&running);
    if (finished && !error)
        every_lane_is_done_and_counted: assert (
            dut$tally$run && dut$tally$done && dut$block0$reports[DONE_BIT] && !arriving);
    if (finished && error) a_refusal_counts_nothing: assert (!games);
    if (polled) the_host_sees_only_that: assert (pio_readdata == was_finished);
    a_run_is_read: cover (polled && pio_readdata[0] && games == 1);
end
