// A game never takes more cards of a rank than the shoe holds, and its count never wraps.
// The loader's proof gives the assumption: a rank's ordinals are below its number of cards.
(* anyconst *) reg [3:0] rank;
(* anyconst *) reg [5:0] in_shoe;
always @* assume (rank >= 1 && rank <= 10 && (entry_rank != rank || entry_ordinal < in_shoe));

// The candidate that `taken` answers, and whether there is one.
reg [8:0] entry_1 = 0, entry_2 = 0, entry_3 = 0;
reg [1:0] fetched = 0;
always @(posedge clk) {entry_3, entry_2, entry_1} <= {entry_2, entry_1, entry};
`ifdef FSM
always @(posedge clk) fetched <= {fetched[0], fetch};
wire [8:0] candidate = fetched[1] ? entry_1 : 0;
`else
wire [8:0] candidate = idle[3:0] ? 0 : entry_3;
`endif

// How many of the rank each side has drawn, with this clock's card.
reg [4:0] i_had = 0, they_had = 0;
wire [4:0] i_drew = (fresh ? 0 : i_had) + (my_card == rank);
wire [4:0] they_drew = (fresh ? 0 : they_had) + (their_card == rank);
always @(posedge clk) {i_had, they_had} <= {i_drew, they_drew};
wire [5:0] drawn = fresh ? 0 : i_had + they_had;

// The pipelined lane stops taking cards one clock before it says that it is done.
reg passed_over = 0;
always @(posedge clk) passed_over <= run && candidate[3:0] == rank && !taken && candidate[8:4] >= drawn;

always @* if (run) begin
    takes_all_the_undrawn: assert (!passed_over || report_done);
    takes_only_its_candidate: assert (!taken || taken == candidate[3:0]);
    if (candidate[3:0] == rank) begin
        no_count_wraps: assert (drawn < 1 << (DRAWN_BITS >> 3 * rank & 7));
        takes_only_the_undrawn: assert (!taken || candidate[8:4] >= drawn);
        never_more_than_the_shoe_holds: assert (!taken || drawn < in_shoe);
        the_rank_runs_out: cover (!taken && drawn == in_shoe && in_shoe == 2);
    end
end
