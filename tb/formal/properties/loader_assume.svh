// The census holds still while the loader runs, and the decoder has refused an empty shoe.
reg ran = 0;
reg [109:0] last_census = 0;
always @(posedge clk) {ran, last_census} <= {run && !rst, counts, cards};
always @* assume (cards != 0 && cards <= 512 && (!ran || {counts, cards} == last_census));
