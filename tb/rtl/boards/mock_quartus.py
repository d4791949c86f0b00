"""Runs generated Tcl against platform_designer.tcl."""

from collections import defaultdict
from pathlib import Path

from holecard.rtl.boards.de1soc.handoff import companions
from holecard.rtl.toolchain import tools

_HERE = Path(__file__).parent


def run_tcl(target, script, folder):
    """Run `script` among the target's files. Returns the mock's records by kind, and the rest."""
    for name, text in companions(target).items():
        (folder / name).write_text(text)
    for name in "platform_designer.tcl", "computer_system.tcl":
        (folder / name).write_text((_HERE / name).read_text())
    (folder / "run.tcl").write_text(
        f'source platform_designer.tcl\nif {{[catch {{{script}}} why]}} {{puts "STOPPED $why"}}\n'
    )
    records, printed = defaultdict(list), ""
    # Yosys has Tcl in it, and `make setup` provides Yosys.
    for line in tools.run(["yosys", "-q", "-c", "run.tcl"], folder).splitlines():
        if line.startswith("RECORD\t"):
            _, kind, *fields = line.split("\t")
            records[kind].append(tuple(fields))
        else:
            printed += line + "\n"
    return dict(records), printed


def declared_interfaces(target, folder):
    """The properties of each interface in holecard_hw.tcl."""
    records, printed = run_tcl(target, "source holecard_hw.tcl", folder)
    assert not printed
    interfaces = {name: {"kind": kind} for name, kind, _ in records["add_interface"]}
    for interface, name, value in records["set_interface_property"]:
        interfaces[interface][name] = value
    return interfaces
