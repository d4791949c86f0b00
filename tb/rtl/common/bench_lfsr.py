from itertools import islice

from holecard.model.engine import lfsr
from holecard.rtl.common.lfsr import FEEDBACK
from tb.harness.bus import bench_test, start, tick
from tb.harness.packing import pack
from tb.model.engine.test_lfsr import GSL_1000TH, GSL_STATE


def feedback_bits(state):
    return pack(FEEDBACK, dict(zip(FEEDBACK.members, low_bits(state), strict=True)))


def low_bits(state):
    return [z % (1 << each.stride) for z, each in zip(state, lfsr.LFSRS, strict=True)]


async def seed_bank(dut, state):
    """Play the seeder's part. Returns the state that the bank should then hold."""
    dut.seed_valid.value = 1
    for _ in range(lfsr.SEEDING_STEPS):
        state = lfsr.step(state)
        dut.seed_bits.value = feedback_bits(state)
        await tick(dut)
    dut.seed_valid.value = 0
    return state


@bench_test
async def gives_gsl_known_answer(dut):
    await start(dut, seed_valid=0, seed_bits=0, step=0)
    await seed_bank(dut, GSL_STATE)
    dut.step.value = 1
    await tick(dut, 10 + 1000 - lfsr.SEEDING_STEPS)
    assert int(dut.word.value) == GSL_1000TH


@bench_test
async def follows_the_model_and_holds_between_steps(dut):
    await start(dut, seed_valid=0, seed_bits=0, step=0)
    state = await seed_bank(dut, (0xDEADBEEF, 0x80000000, 0xFFFFFFFF, 0x9E3779B9))
    for word in islice(lfsr.words(state), 200):
        for step in [0] * (word % 3) + [1]:
            assert int(dut.word.value) == word
            dut.step.value = step
            await tick(dut)
