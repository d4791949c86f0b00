// A referee follows the cards that a lane takes, and knows whose turn it is.
localparam PLAYER = 0, HOLE = 1, DEALER = 2, OVER = 3;
`ifdef FSM
wire [1:0] opening = HOLE;
localparam REPORT_CLOCKS = 4;
`else
wire [1:0] opening = job_player_draws ? PLAYER : HOLE;
localparam REPORT_CLOCKS = 1;
`endif

// The table before this clock, and as it is once a report has cleared it.
reg [1:0] was_turn = 0;
reg [5:0] was_mine = 0, was_theirs = 0;
reg [3:0] was_first = 0;
reg my_ace = 0, their_ace = 0, was_blackjack = 0;
reg [2:0] since_last_card = 0;
wire fresh = idle[0] || report_games;
wire [1:0] turn = fresh ? opening : was_turn;
wire [3:0] first = fresh ? 0 : was_first;

// The table with this clock's card.
wire [3:0] my_card = turn == PLAYER ? taken : 0, their_card = turn == PLAYER ? 0 : taken;
wire [5:0] mine = (fresh ? job_player_hard : was_mine) + my_card;
wire [5:0] theirs = (fresh ? job_dealer_hard : was_theirs) + their_card;
wire i_have_ace = (fresh ? job_player_has_ace : my_ace) || my_card == 1;
wire they_have_ace = (fresh ? job_dealer_has_ace : their_ace) || their_card == 1;
wire my_soft = i_have_ace && mine <= 11, their_soft = they_have_ace && theirs <= 11;
wire i_stand = my_soft ? mine + 10 >= job_policy_soft : mine >= job_policy_hard;
wire they_stand = their_soft ? theirs >= 7 + job_h17 : theirs >= 17;
wire blackjack = turn == HOLE && their_soft && theirs == 11;
wire [1:0] to_dealer = mine > 21 || job_natural || they_stand ? OVER : DEALER;
wire [3:0] next_first = first ? first : my_card;
`ifdef FSM
wire [1:0] after_hole = job_player_draws && !blackjack ? PLAYER : to_dealer;
wire [1:0] after_player = to_dealer;
`else
wire [1:0] after_hole = to_dealer;
wire [1:0] after_player = mine > 21 && !job_peeks ? OVER : HOLE;
`endif
wire [1:0] next_turn = !taken ? turn : turn == HOLE ? after_hole
    : turn == PLAYER ? (i_stand ? after_player : PLAYER) : to_dealer;

always @(posedge clk) begin
    {was_turn, was_mine, was_theirs, my_ace, their_ace, was_first} <=
        {next_turn, mine, theirs, i_have_ace, they_have_ace, next_first};
    since_last_card <= turn == OVER ? since_last_card + 1 : 1;
    if (taken) was_blackjack <= blackjack;
end
