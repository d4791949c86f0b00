// A lane's ranks come from the card table, where the loader's proof shows that none is over 10.
always @* assume (rank <= 10 && write_rank <= 10);
