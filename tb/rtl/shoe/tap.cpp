// Goes after the co-simulation's harness. Runs block 0 to its end, and records its cards.
#include "Vtop__Syms.h"

// For each clock from the first card on: each lane's card, or 0, with 16 added if it begins a round.
extern "C" int holecard_tap(Engine* engine, uint8_t (*cards)[4], int room) {
    auto& block = engine->top.rootp->vlSymsp->TOP__holecard__DOT__block0;
    int clocks = 0;
    while (clocks < room && !(clocks && block.done)) {
        unsigned dealt = block.cards_4;
        engine->tick();
        if (!clocks && !block.takes_5) continue;
        for (int lane = 0; lane < 4; lane++) {
            int card = (dealt >> 4 * lane & 15) | (block.firsts_5 >> lane & 1) << 4;
            cards[clocks][lane] = block.takes_5 >> lane & 1 ? card : 0;
        }
        clocks++;
    }
    return clocks;
}
