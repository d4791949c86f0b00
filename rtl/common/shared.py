"""Many instances of one Verilog module.

Amaranth emits a module for every instance, which for sixty blocks is megabytes of Verilog and
minutes of compiling. A `Copy` stands in for a component that `verilog.convert` emits once.
"""

from amaranth import ClockSignal, Instance, Value
from amaranth.lib import wiring


class Library(dict[str, wiring.Component]):
    """The components that copies refer to, by module name. It is passed as the platform."""


def ports_of(component: wiring.Component) -> list[tuple[str, bool, Value]]:
    """Each port's Verilog name, whether it is an input, and its wire."""
    return [
        ("_".join(map(str, path)), member.flow == wiring.In, Value.cast(value))
        for path, member, value in component.signature.flatten(component)
    ]


class Copy(wiring.Component):
    """An instance of `prototype`, which is given the clock but no reset."""

    def __init__(self, name: str, prototype: wiring.Component) -> None:
        self._module = f"holecard_{name}"
        self._prototype = prototype
        super().__init__(prototype.signature)

    def elaborate(self, platform: Library) -> Instance:
        platform.setdefault(self._module, self._prototype)
        self._prototype._MustUse__silence = True  # an equal one may be emitted in its place
        ports = [("i" if is_input else "o", name, wire) for name, is_input, wire in ports_of(self)]
        return Instance(self._module, ("i", "clk", ClockSignal()), *ports)
