// Every address is written, in order, and no ordinal reaches its rank's number of cards.
reg [10:0] written = 0;
always @(posedge clk) written <= run && !rst ? written + write_valid : 0;
function [9:0] in_shoe(input [3:0] rank);
    in_shoe = counts >> 10 * (rank - 1);
endfunction

always @* if (ran) begin
    in_order: assert (!write_valid || write_address == written && written < 1024);
    done_after_all: assert (done == (written + write_valid == 1024));
    if (write_valid && write_entry_rank)
        ordinal_is_in_the_shoe: assert (
            write_entry_rank <= 10 && write_entry_ordinal < in_shoe(write_entry_rank));
    a_third_two: cover (write_valid && write_entry_rank == 2 && write_entry_ordinal == 2);
end

// For the induction.
wire [10:0] dut$address;
wire [9:0] dut$ordinal, dut$left;
wire [3:0] dut$rank;
always @* begin
    assert (dut$address == written + write_valid && dut$address <= 1024 && written <= 1024);
    assert (dut$rank <= 10 && (dut$rank || !dut$left));
    if (dut$rank) assert (ran && {1'b0, dut$ordinal} + dut$left == in_shoe(dut$rank));
end
