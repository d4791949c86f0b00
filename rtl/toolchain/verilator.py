"""Compiling Verilog with Verilator, for the co-simulation and for the benches."""

import ctypes
import re
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path

from ...model.engine.declaration import AnyGeometry
from ...model.errors import EngineError
from ...model.support.work import cpu_count
from . import cache, tools

# The lint warnings that the Verilog raises under -Wall, and why each is harmless.
WAIVER_REASONS = {
    "WIDTHEXPAND": "Yosys drops an operand's leading zeros, and Verilog puts them back",
    "WIDTHTRUNC": "a look-up table is a constant shifted right, and a sum may drop its carry",
    "CASEINCOMPLETE": "the default is assigned before the case, so there is no latch",
    "PROCASSINIT": "a register's declaration gives its power-up value, which the FPGA honours",
    "UNUSEDSIGNAL": "Amaranth names every field of a bundle, read or not",
    "DECLFILENAME": "all modules share one file",
}
WAIVERS = tuple(f"-Wno-{warning}" for warning in WAIVER_REASONS)

_SHARED_MODULES = ("holecard_block", "holecard_tally_leaf", "holecard_lane")


def waiver_file(verilog_name: str) -> str:
    """The waivers, for someone who lints that file among others."""
    rules = [
        f'// {reason}\nlint_off -rule {warning} -file "*{verilog_name}"\n'
        for warning, reason in WAIVER_REASONS.items()
    ]
    return "`verilator_config\n" + "".join(rules)


def version() -> str:
    return tools.run(["verilator", "--version"]).strip()


def _sharing_rules(verilog: str) -> str:
    """Settings under which all blocks run the same C++. Flattened, they take minutes to build."""
    rules = []
    for module in _SHARED_MODULES:
        if ports := re.search(rf"^module {module}\((.*?)\);", verilog, re.MULTILINE | re.DOTALL):
            rules += [f'no_inline -module "{module}"', f'inline -module "{module}_*"']
            rules += [
                f'public_flat_rd -module "{module}" -var "{port}"'
                for port in re.findall(r"\w+", ports[1])
                if port != "clk"
            ]
    return "\n".join(rules)


def compile_model(
    folder: Path,
    verilog: str,
    top: str,
    harness: str,
    *,
    flags: Sequence[str],
    optimise: str,
    rules: str = "",
) -> Path:
    """Build `verilog`, as class `Vtop`, and the C++ text `harness` into one file in `folder`."""
    (folder / "design.v").write_text(verilog)
    (folder / "rules.vlt").write_text(f"`verilator_config\n{_sharing_rules(verilog)}\n{rules}\n")
    (folder / "harness.cpp").write_text(harness)
    tools.run(
        [
            *("verilator", "--cc", "--exe", "--Mdir", ".", "--prefix", "Vtop", "-o", "model"),
            *("--top-module", top, "--default-language", "1364-2001", *WAIVERS),
            # These two passes would give each block its own copy of the code.
            *("-fno-dfg", "-fno-table"),
            *flags,
            *("rules.vlt", "design.v", "harness.cpp"),
        ],
        folder,
    )
    # Verilator's own runtime takes longer to compile than a small design, and never changes.
    compiler = tools.run(["g++", "--version"])
    runtime_key = "runtime-" + cache.digest(version(), compiler, optimise, *flags)
    if runtime := cache.lookup(runtime_key):
        tools.run(["ar", "x", runtime], folder)
    tools.run(
        [
            *("make", "-f", "Vtop.mk", f"-j{cpu_count()}"),
            # conda-forge's Verilator would look for conda's compiler.
            *("CXX=g++", "LINK=g++", "AR=ar", "OBJCACHE="),
            *(f"OPT_FAST={optimise}", f"OPT_GLOBAL={optimise}", "VM_PARALLEL_BUILDS=0"),
        ],
        folder,
    )
    if not runtime:
        tools.run(["ar", "rc", "runtime.a", *folder.glob("verilated*.o")], folder)
        cache.store(runtime_key, folder / "runtime.a")
    return folder / "model"


def compile_library(
    folder: Path, verilog: str, top: str, harness: str, optimise: str = "-O2"
) -> Path:
    flags = "--x-assign", "fast", "-CFLAGS", "-fPIC", "-LDFLAGS", "-shared"
    return compile_model(folder, verilog, top, harness, flags=flags, optimise=optimise)


def load_library(path: Path) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise EngineError(f"cannot load the compiled engine: {error}") from None


def cached_build(name: str, geometry: AnyGeometry, build: Callable[[Path], Path]) -> Path:
    """What `build` makes of the design as it now stands. Any edit to it leads to a new build."""
    # Hashing what the Verilog is made from saves the seconds that making it takes.
    package = Path(__file__).parents[2]
    sources = [
        path.read_bytes()
        for folder in ("model", "rtl")
        for path in sorted((package / folder).rglob("*"))
        if path.suffix in (".py", ".cpp", ".jinja")
    ]
    versions = version(), metadata.version("amaranth")
    return cache.cached(f"{name}-" + cache.digest(repr(geometry), *versions, *sources), build)
