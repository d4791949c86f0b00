// For the induction: how the FSM's registers stand to the referee's.
wire [3:0] dut$state, dut$first_card;
wire [5:0] dut$new_player, dut$new_dealer;
wire dut$blackjack;
always @* if (run && !idle[0]) begin
    assert (dut$state <= 13 && report_done == (dut$state == 0));
    case (dut$state)
        0, 1, 2, 3: assert (turn == HOLE && !first);
        5, 6, 7: assert (turn == PLAYER && !dut$blackjack);
        8, 9: assert (turn == DEALER && !dut$blackjack);
    endcase
    if (dut$state >= 1 && dut$state <= 9) begin
        assert (dut$new_player == {i_have_ace, mine[4:0]} && dut$first_card == first);
        assert (dut$new_dealer == {they_have_ace, theirs[4:0]} && its_count == drawn);
    end
end
