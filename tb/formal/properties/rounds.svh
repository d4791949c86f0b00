// Each round of any one shoe is handed to the tally once, as it ended, whatever the cards, the
// chart and the count. `pace.svh` proves what this assumes of the turns.
(* anyconst *) reg [2:0] shoe;
(* anyconst *) reg [1:0] visit;
(* anyconst *) reg hole_card;
wire dut$dealer$ends_11;
wire [REPORT_BITS - 1:0] dut$books$new_books__report;

reg [2:0] slot = 0;
reg [1:0] turn = 0;
reg [7:1] dealing = 0;  // since stage 4
reg [2:0] in_a_row = 0;
reg owed = 0;
reg [REPORT_BITS - 1:0] as_it_ended = 0;
wire mine = slot == shoe, ends = dut$dealer$ends_11;

always @* begin
    assume (run && job_hole_card == hole_card && turn_slot_1 == slot);
    assume (turn_dealing_9 == dealing[5] && turn_dealing_11 == dealing[7]);
    if (mine) assume (filed_11 == (turn == visit));
    if (mine && !hole_card) assume (!(&in_a_row && turn_dealing_11));
end

always @(posedge clk) begin
    slot <= slot + 1;
    dealing <= {dealing, turn_dealing_4};
    if (mine) begin
        turn <= turn + 1;
        in_a_row <= {in_a_row, turn_dealing_11};
        owed <= ends || owed && !filed_11;
        if (ends) as_it_ended <= dut$books$new_books__report;

        reported_while_owed: assert (report_11_valid == owed);
        if (owed) reported_as_it_ended: assert (report_11 == as_it_ended);
        if (ends) none_is_overwritten: assert (!owed || filed_11);
    end
    at_the_last_moment: cover (mine && ends && owed && !hole_card);
end
