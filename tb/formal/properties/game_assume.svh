// What the decoder, the control and the loader promise a lane of either core. Within this, the
// candidates are free: any random word, and more.
reg [4:0] idle = 5'h1F;  // which of the last five clocks had `run` low
always @(posedge clk) idle <= {idle[3:0], !run};

function [4:0] total_of(input [4:0] hard, input has_ace);
    total_of = has_ace && hard <= 11 ? hard + 5'd10 : hard;
endfunction
wire [4:0] given_total = total_of(job_player_hard, job_player_has_ace);

reg [$bits(job) - 1:0] last_job = 0;
always @(posedge clk) last_job <= job;
always @* begin
    if (!idle[0]) assume (job == last_job);
    if (run && idle[0]) assume (&idle);
    assume (entry_rank <= 10);
    assume (job_player_has_ace ? job_player_hard >= 2 && job_player_hard <= 11
                               : job_player_hard >= 4 && job_player_hard <= 21);
    assume (job_dealer_hard >= 1 && job_dealer_hard <= 10);
    assume (job_dealer_has_ace == (job_dealer_hard == 1));
    assume (job_policy_hard <= 21 && job_policy_soft <= 21 && job_games != 0);
    if (job_natural) assume (!job_player_draws && job_player_has_ace && job_player_hard == 11);
    assume (job_first_hand == (job_player_draws ? job_player : job_dealer));
    assume (job_score == (job_natural ? 6 : given_total > 16 ? given_total - 16 : 0));
    assume (job_soft_limit == (job_policy_soft > 10 ? job_policy_soft - 10 : 0));
    assume (job_peeks == (job_dealer_hard == 1 || job_dealer_hard == 10));
end
