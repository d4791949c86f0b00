// For the induction: how the lane's registers stand to the referee's, which is a stage behind.
wire [5:0] dut$hand;
wire [3:0] dut$first_card;
wire [2:0] dut$mine;
wire dut$players_turn, dut$first_of_turn, dut$hole_card_only, dut$done;
wire [4:0] my_final = total_of(mine, i_have_ace);
wire [2:0] my_score = job_natural ? 6 : mine > 21 ? 7 : my_final > 16 ? my_final - 16 : 0;
always @* if (run && !idle[0] && !dut$done && next_turn != OVER) begin
    assert (dut$players_turn == (next_turn == PLAYER) && its_count == i_drew + they_drew + 6'd0);
    assert (!next_first || dut$first_card == next_first);
    assert (turn == PLAYER || dut$mine == my_score);
    if (next_turn == PLAYER) begin
        assert (dut$hand == {i_have_ace, mine[4:0]} && dut$first_of_turn == !next_first);
        assert (only_the_upcard && !they_drew);
    end else begin
        assert (dut$hand == {they_have_ace, theirs[4:0]} && !!next_first == job_player_draws);
        assert (dut$first_of_turn == (next_turn == HOLE));
        assert (dut$hole_card_only == (job_natural || mine > 21));
    end
end
wire [8:0] dut$entry_3;
wire [4:0] dut$count_3;
always @* if (run && !idle[2:0] && dut$entry_3[3:0] == rank && !dut$done)
    assert (dut$count_3 == its_count);
