// The lane plays by the rules, and reports each game once, at once and rightly.
wire [4:0] my_total = total_of(was_mine, my_ace), their_total = total_of(was_theirs, their_ace);
wire showdown = !was_blackjack && my_total <= 21;
wire [6:0] verdict = {
    was_blackjack ? 4'd0 : was_first,
    was_blackjack,
    showdown && !job_natural && my_total == their_total,
    showdown && (job_natural || their_total > 21 || my_total > their_total)
};

always @* if (run) begin
    no_hand_wraps: assert (mine < 32 && theirs < 32);
    no_card_after_the_end: assert (!taken || turn != OVER);
    every_game_is_reported: assert (turn != OVER || since_last_card < REPORT_CLOCKS);
    only_games_are_reported: assert (!report_games || !idle[0] && was_turn == OVER);
    the_result_is_right: assert (
        {report_first_card, report_dealer_blackjacks, report_ties, report_wins}
        == (report_games ? verdict : 0));
    a_win: cover (report_wins && report_first_card == 1);
    a_tie: cover (report_ties && job_h17);
    a_dealer_blackjack: cover (report_dealer_blackjacks);
    a_bust: cover (report_games && my_total > 21);
end
