// For the induction: what is true of any unfinished game.
wire my_hand_is_as_given = {i_have_ace, mine} == {job_player_has_ace, 1'b0, job_player_hard};
wire only_the_upcard = {they_have_ace, theirs} == {job_dealer_has_ace, 1'b0, job_dealer_hard};
// A dealer who draws on past 7 has either no ace or a card of 5 or more.
wire [1:0] not_aces = rank == 1 && theirs > 7 ? 3 : 0;
always @* if (run && next_turn != OVER) begin
    assert (mine >= 2 + rank * i_drew && next_first <= 10);
    assert (next_first ? job_player_draws : my_hand_is_as_given && !i_drew);
    assert (they_stand ? they_drew <= 1 : theirs >= 1 + not_aces + rank * they_drew);
    assert (rank != 1 || !they_drew || they_have_ace);
    case (next_turn)
        PLAYER: assert (job_player_draws && mine <= 21 && theirs <= 20);
        HOLE: assert (only_the_upcard && !they_drew && (mine <= 21 || job_peeks));
        DEALER: assert (mine <= 21 && !job_natural && !they_stand);
    endcase
end

wire [4:0] dut$drawn$drawn_1, dut$drawn$drawn_2;
wire [3:0] dut$drawn$drawn_3;
wire [2:0] dut$drawn$drawn_4, dut$drawn$drawn_5, dut$drawn$drawn_6, dut$drawn$drawn_7;
wire [1:0] dut$drawn$drawn_8, dut$drawn$drawn_9, dut$drawn$drawn_10;
wire [4:0] its_count =
    rank == 1 ? dut$drawn$drawn_1 : rank == 2 ? dut$drawn$drawn_2 : rank == 3 ? dut$drawn$drawn_3 :
    rank == 4 ? dut$drawn$drawn_4 : rank == 5 ? dut$drawn$drawn_5 : rank == 6 ? dut$drawn$drawn_6 :
    rank == 7 ? dut$drawn$drawn_7 : rank == 8 ? dut$drawn$drawn_8 : rank == 9 ? dut$drawn$drawn_9 :
    dut$drawn$drawn_10;
