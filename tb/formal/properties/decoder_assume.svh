// Control waits for the decoder's four clocks, and plays no job that was refused.
reg [255:0] last_given = 0;
reg [2:0] held = 0;
wire still = !rst && {settings, points, bad_card} == last_given;
always @(posedge clk) begin
    last_given <= {settings, points, bad_card};
    held <= !still ? !rst : held + (held < 4);
end
wire job_is_played = still && held == 4 && error == 0;
