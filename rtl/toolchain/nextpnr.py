"""Following nextpnr as it places and routes, from what it prints."""

import re
from collections.abc import Callable

_STEPS = {
    "Info: Creating initial analytic placement": "Placing",
    "Info: Running simulated annealing placer": "Refining the placement",
    "Info: Routing..": "Routing",
}


class Log:
    """Give it each line. It calls `report` with each step, and `packed` when it knows the cells."""

    def __init__(
        self, report: Callable[[str], None], packed: Callable[[dict[str, int]], None]
    ) -> None:
        self._report, self._packed = report, packed
        self._cells: dict[str, int] = {}
        self._arcs = self._tenths = 0
        self._step = ""
        self.gave_up = ""  # why it could not place or route the design
        self.fmax: float | None = None  # once it is routed

    def __call__(self, line: str) -> None:
        if step := next((step for start, step in _STEPS.items() if line.startswith(start)), None):
            self._step = step
            self._report(step)
        elif found := re.match(r"Info:\s+(\w+):\s+(\d+)/\s*\d+\s+\d+%", line):
            self._cells[found[1]] = int(found[2])
        elif re.match(r"Info: Placed \d+ cells based on constraints", line) and not self._step:
            self._packed(self._cells)
        elif found := re.match(r"Info:\s+at iteration #(\d*[05])\b", line):
            self._report(f"{self._step}: pass {found[1]}")
        elif found := re.match(r"Info: Routing (\d+) arcs", line):
            self._arcs = int(found[1])
        elif found := re.match(r"Info:\s+\d+ \|.*\|.*\|\s+(\d+)\|", line):
            tenths = 10 * (self._arcs - int(found[1])) // self._arcs
            if tenths > self._tenths:
                self._tenths = tenths
                self._report(f"Routing: {10 * tenths}%")
        elif self._arcs and (found := re.search(r"Max frequency for .*: ([\d.]+) MHz", line)):
            self.fmax = float(found[1])
        elif self._step and line.startswith("ERROR: "):
            self.gave_up = line.removeprefix("ERROR: ").rstrip(".\n")
