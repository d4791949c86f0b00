// Feeds a decoder and a lane a script of cards, and writes down what the lane does with them.
#include <cstdint>

#include "Vtop.h"
#include "verilated.h"

static void tick(Vtop& top) {
    top.clk = 0;
    top.eval();
    top.clk = 1;
    top.eval();
}

// For each of `games`: `reports` gets the lane's report, and `lengths` how many cards it took.
// Returns the games reported, which are fewer if the lane wants more cards than the script has.
extern "C" uint32_t play(const uint32_t* settings, const uint8_t* cards, uint32_t card_count,
                         uint32_t games, uint16_t* reports, uint16_t* lengths) {
    static VerilatedContext context;
    static Vtop& top = *new Vtop{&context};
    for (int word = 0; word < 4; word++) top.settings[word] = settings[word];
    top.run = 0;
    for (int clock = 0; clock < 8; clock++) tick(top);
    top.run = 1;

    constexpr uint32_t kNeverDrawn = 31 << 4;
    uint32_t next = 0, played = 0, taken = 0;
    for (uint32_t clock = 0; played < games && clock < 8 * card_count + 20; clock++) {
        top.eval();
        const bool fetch = top.fetch;
        tick(top);
        top.entry = fetch && next < card_count ? cards[next++] | kNeverDrawn : 0;
        if (top.played) {
            reports[played] = top.report;
            lengths[played++] = taken;
            taken = 0;
        }
        taken += top.taken != 0;
    }
    return played;
}
