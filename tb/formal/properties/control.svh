// The clock count stops at its largest value, and with the finish flag.
reg started = 0;
always @(posedge clk) begin
    started <= 1;
    if (started && $past(init_done && !rst))
        counts_without_wrapping: assert (clocks == $past(clocks + (!finish_simuls && ~clocks != 0)));
    else if (started)
        one_clock_clears_all: assert (!{load, play, finish_simuls, error, clocks});
    a_whole_run: cover (finish_simuls && play && clocks > 6);
end
