// An Avalon-MM host around the Verilated engine, with a C interface for ctypes.
#include <cstdint>

#include "Vtop.h"
#include "verilated.h"

namespace {

// No access waits longer than the seeding of the most blocks takes.
constexpr int kLongestWait = 30000;

struct Engine {
    VerilatedContext context;
    Vtop top{&context};

    void tick() {
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
    }

    // Holds a command until the agent takes it. False if it never does.
    bool issue(CData& command, const CData& waitrequest) {
        command = 1;
        bool waiting = true;
        for (int clocks = 0; waiting && clocks < kLongestWait; clocks++) {
            top.eval();
            waiting = waitrequest;
            tick();
        }
        command = 0;
        return !waiting;
    }
};

}  // namespace

#define TRANSFER(agent, waitrequest)                                                    \
    top.agent##_address = word;                                                         \
    top.agent##_writedata = value;                                                      \
    top.agent##_byteenable = byteenable;                                                \
    if (!engine->issue(write ? top.agent##_write : top.agent##_read, waitrequest)) {    \
        return -1;                                                                      \
    }                                                                                   \
    return top.agent##_readdata

extern "C" {

void holecard_wait(Engine* engine, uint32_t clocks) {
    while (clocks--) engine->tick();
}

void holecard_reset(Engine* engine) {
    engine->top.rst = 1;
    engine->tick();
    engine->top.rst = 0;
}

Engine* holecard_open() {
    Engine* engine = new Engine;
    holecard_reset(engine);
    return engine;
}

void holecard_close(Engine* engine) {
    // Verilator's destructors use the thread's current context, which may be another engine's.
    Verilated::threadContextp(&engine->context);
    delete engine;
}

// `agent` indexes model.registers.REGIONS. Returns the word read, or -1 on a time-out.
int64_t holecard_transfer(Engine* engine, uint32_t agent, uint32_t word, uint32_t write,
                          uint32_t value, uint32_t byteenable) {
    Vtop& top = engine->top;
    switch (agent) {
    case 0: TRANSFER(pio, 0);
    case 1: TRANSFER(cards, top.cards_waitrequest);
    default: TRANSFER(seeds, top.seeds_waitrequest);
    }
}
}
