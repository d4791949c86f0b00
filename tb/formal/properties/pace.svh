// What the shoes, the lanes and the tally rely on, while a run's job holds still.
(* anyconst *) reg [3:0] decks;
(* anyconst *) reg hole_card;
(* anyconst *) reg [15:0] shuffles;

reg [4:0] resting = 0, clock = 0;
reg [1:0] running = 0;
reg [5:0] since_a_card = 0;
reg [24:0] dealt = 0;

always @* begin
    assume (job_decks == decks && decks >= 1 && decks <= 8 && job_hole_card == hole_card);
    assume (job_shuffles == shuffles);
    if (!running[0] && resting < 16) assume (!run);
end

always @(posedge clk) begin
    running <= {running, run};
    resting <= run ? 0 : resting + (resting < 16);
    clock <= running[0] ? clock + 1 : 0;
    dealt <= {dealt, dealing_0};
    since_a_card <= dealing_0 ? 0 : since_a_card + !(&since_a_card);

    if (&running) begin
        slots_go_round: assert (turn_slot_1 == (clock - 1 & 7));
        lanes_are_visited_in_turn: assert (visited == clock[4:3]);
        stages_agree: assert (
            {turn_dealing_1, turn_dealing_4, turn_dealing_9, turn_dealing_11}
            == {dealt[0], dealt[3], dealt[8], dealt[10]});
        // The last report takes 11 clocks to make, 32 to be visited and 7 to reach its bin.
        if (done) waits_for_the_tally: assert (!dealing_0 && since_a_card >= 50);
    end
    if (turn_dealing_1)
        deals_from_the_shoe: assert (turn_left_1 == turn_last_1 + 10'd1 && turn_left_1 <= 52 * decks);
    if (!hole_card) rests_after_three: assert (!(dealing_0 && dealt[7] && dealt[15] && dealt[23]));
    deals_after_a_rest: cover (!hole_card && dealing_0 && !dealt[7] && dealt[15]);
end
