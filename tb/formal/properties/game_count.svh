// A lane reports exactly `job.games` games, and then says that it is done.
reg [19:0] reported = 0;
always @(posedge clk) reported <= run ? reported + report_games : 0;
wire [20:0] with_this = reported + report_games;

always @* if (run) begin
    never_too_many: assert (with_this <= job_games);
    done_only_after_all: assert (!report_done || reported == job_games);
    two_games: cover (report_done && reported == 2);
end
always @(posedge clk) if (run && !idle[1:0])
    done_after_all: assert (report_done || $past(reported) != job_games);
