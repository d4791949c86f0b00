"""Makes a simulator's VCD file fit to read."""

import re

from holecard.rtl.hand.fsm import State

# Amaranth's unnamed intermediate wires, as each simulator spells them.
_UNNAMED = re.compile(r"\\?(\$|_\d+_$)")


def write_readable(raw, readable):
    """Copy a VCD file, with each FSM's `state` as its name, and without the unnamed wires.

    The names are string values, which GTKWave and Surfer show as they are.
    """
    kept, states = set(), {}
    with raw.open() as source, readable.open("w") as out:
        for line in source:
            words = line.split()
            if words[:1] == ["$var"]:
                code, name = words[3:5]
                if _UNNAMED.match(name):
                    continue
                kept.add(code)
                if name == "state":
                    states[code] = f"~~~~{len(states)}"
                    out.write(f"$var string 1 {states[code]} state $end\n")
                    line = line.replace(" state ", " state_number ")
            out.write(line)
            if words[:1] == ["$enddefinitions"]:
                break
        names = {state.value: state.name for state in State}
        for line in source:
            if line[0] == "b":
                bits, code = line[1:].split()
                if code in states:
                    name = names.get(int(bits, 2), "ILLEGAL") if bits.isdigit() else "UNKNOWN"
                    out.write(f"s{name} {states[code]}\n")
                if code not in kept:
                    continue
            elif line[0] in "01xz" and line[1:-1] not in kept:
                continue
            out.write(line)
