import random

from holecard.model.hand import registers as reg
from holecard.model.hand.job import Job, Refusal
from holecard.model.hand.registers import ErrorCode
from holecard.rtl.hand.decoder import DECODER_CLOCKS
from holecard.rtl.hand.layouts import SETTINGS
from tb.harness.bus import bench_test, start, tick
from tb.harness.packing import job_bits, pack

_PLAUSIBLE = {
    reg.PLAYER_INIT_HAND: range(2, 24),
    reg.DEALER_TOP: range(1, 13),
    reg.MEM_START_POINT: [0],
    reg.GAMES_PER_LANE: [1, 100, 1 << 19, reg.MAX_GAMES_PER_LANE] * 5 + [0, 1 << 20],
    reg.NATURAL: [0] * 5 + [1],
    reg.STAND_HARD: [0] * 20 + list(range(23)),
    reg.STAND_SOFT: [0] * 20 + list(range(23)),
}


def random_setting(register):
    if register in _PLAUSIBLE and (random.random() < 0.97 or register == reg.MEM_START_POINT):
        return random.choice(_PLAUSIBLE[register])
    return random.getrandbits(register.bits)


@bench_test
async def agrees_with_the_model(dut):
    await start(dut, settings=0, shoe_points=0, shoe_bad_card=0)
    codes = set()
    for _ in range(4000):
        settings = {register: random_setting(register) for register in reg.SETTINGS}
        aces = random.choice([random.randrange(42), random.randrange(500)])
        bad_card = random.random() < 0.05
        dut.settings.value = pack(SETTINGS, {r.name: v for r, v in settings.items()})
        dut.shoe_points.value, dut.shoe_bad_card.value = aces, bad_card
        await tick(dut, DECODER_CLOCKS)
        try:
            job, code = Job.decode(settings, [11] * aces + [1] * bad_card), ErrorCode.NONE
            assert int(dut.job.value) == job_bits(job), settings
        except Refusal as refusal:
            code = refusal.code
        assert int(dut.error.value) == code, settings
        codes.add(code)
    assert codes == set(ErrorCode)
