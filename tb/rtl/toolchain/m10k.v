// Yosys's own model of this cell has part selects that are not legal Verilog.
// This one also gives a wrong word in the clock in which it is written, as the chip may.
module MISTRAL_M10K #(parameter CFG_ABITS = 10, CFG_DBITS = 10, INIT = 0) (
    input CLK1, A1EN, B1EN,
    input [CFG_ABITS-1:0] A1ADDR, B1ADDR,
    input [CFG_DBITS-1:0] A1DATA,
    output reg [CFG_DBITS-1:0] B1DATA = 0
);
    reg [CFG_DBITS-1:0] words [0:2**CFG_ABITS-1];
    integer word;
    initial for (word = 0; word < 2**CFG_ABITS; word = word + 1)
        words[word] = INIT[word * CFG_DBITS +: CFG_DBITS];

    wire write = CFG_DBITS == 40 ? A1EN : !A1EN;
    always @(posedge CLK1) begin
        if (write) words[A1ADDR] <= A1DATA;
        if (B1EN) B1DATA <= write && A1ADDR == B1ADDR ? ~words[B1ADDR] : words[B1ADDR];
    end
endmodule
