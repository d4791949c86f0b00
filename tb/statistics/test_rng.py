from itertools import islice

import pytest

from holecard.model import Geometry
from holecard.model.hand import reference
from holecard.model.hand.geometry import CORES
from tb.statistics import rng


@pytest.mark.slow
@pytest.mark.parametrize("core", CORES)
def test_dieharder_is_fed_the_addresses_that_the_lanes_use(core):
    geometry = Geometry.of(core, 43)
    seeds = rng.SEEDS["tiny"](geometry)
    fed = "".join(
        f"{byte:08b}"[::-1] for chunk in islice(rng.stream(geometry, seeds), 2) for byte in chunk
    )
    lanes = [
        reference.lane_addresses(seeds, block, lane)
        for block in range(geometry.blocks)
        for lane in range(geometry.lanes)
    ]
    clocks = len(fed) // 10 // len(lanes)
    assert fed == "".join(f"{next(lane):010b}"[::-1] for _ in range(clocks) for lane in lanes)
