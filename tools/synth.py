"""`make synth`: estimate the design's area, and a proxy for its clock rate."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from holecard.cli import options
from holecard.cli.main import Parser, exit_status
from holecard.model.hand.geometry import HAND
from holecard.rtl import engine_verilog
from holecard.rtl.toolchain import synthesis

ROUTED_BLOCKS = {"hand": 8, "shoe": 2}  # about as many as route in a few minutes


def print_area(area: synthesis.Area) -> None:
    luts = area.six_input_luts + area.smaller_luts
    print(f"  LUTs              {luts:7,}   {area.six_input_luts:,} of them with six inputs")
    print(f"  Arithmetic cells  {area.arithmetic_cells:7,}")
    print(f"  FFs               {area.flip_flops:7,}")
    print(f"  MLAB cells        {area.mlab_cells:7,}")
    for name, used, available in (
        ("Multipliers", area.multipliers, 2 * synthesis.DEVICE_DSPS),  # of 18 x 18 bits
        ("M10Ks", area.m10ks, synthesis.DEVICE_M10KS),
        ("Estimated ALMs", area.alms, synthesis.DEVICE_ALMS),
    ):
        print(f"  {name:18}{used:7,}   {used / available:.0%} of {available:,}", flush=True)


def run() -> None:
    parser = Parser(prog="python -m tools.synth", description=__doc__)
    options.add_engine(parser)
    geometry = options.any_geometry_from(parser.parse_args())
    routed = geometry.resized(min(geometry.blocks, ROUTED_BLOCKS[geometry.engine.name]))
    flat = geometry.engine is HAND  # a chip full of shoe blocks would take half an hour
    folder = Path("build/synth", geometry.kind)
    print(f"Synthesising; this takes minutes. The logs are under {folder}.\n", flush=True)
    with ThreadPoolExecutor() as pool:
        area = pool.submit(
            synthesis.synthesise, engine_verilog(geometry), folder / "cyclonev", flat
        )
        mhz = pool.submit(
            synthesis.clock_proxy_mhz, engine_verilog(routed, "lattice"), folder / "ecp5"
        )
        print(f"Yosys synth_intel_alm, against the {synthesis.DEVICE} ({geometry}):", flush=True)
        print_area(area.result())
        print(f"\nnextpnr on an ECP5 of speed grade 8 ({routed}):", flush=True)
        print(f"  Clock proxy       {mhz.result():7.1f}   MHz")
    print("\nThese are estimates. Only Quartus gives the true area and Fmax.")


if __name__ == "__main__":
    sys.exit(exit_status(run))
