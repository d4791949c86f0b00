"""Amaranth's RTLIL back end, made to use the names that `naming` gives."""

from collections.abc import Iterable, Mapping

from amaranth import Fragment, Value
from amaranth.back import rtlil
from amaranth.hdl import _ast, _nir

from .naming import Names, named_netlist

__all__ = ["named_rtlil"]


class _StateCase(rtlil.Case):
    """An arm of a `case`, whose patterns are wires."""

    def emit(self, line: rtlil.Emitter) -> None:
        line(f"case {', '.join(self.patterns)}")
        with line.indent():
            rtlil._emit_process_contents(self.contents, line)


class _Emitter(rtlil.ModuleEmitter):
    """Reads each value through its own name, in place of a slice of the wire that drives it."""

    nets: dict[_nir.Net, tuple[rtlil.Wire, int]]  # the wire and the bit that drive each

    def __init__(self, design: rtlil.Design, names: Names, empty: object) -> None:
        builder = design.module("_".join(names.module.name))
        super().__init__(builder, names.netlist, names.module, _ast.SignalDict(), empty)
        self._names = names
        self._narrowest: dict[_nir.Net, tuple[rtlil.Wire, int]] = {}
        self._assigning: int | None = None

    def emit_connects(self) -> None:
        """All names have their wires from here on."""
        super().emit_connects()
        self._narrowest = dict(self.nets)
        for value, name in self._names.first.items():
            if value[0].is_cell and value == tuple(range(value[0], value[0] + len(value))):
                for bit, net in enumerate(value):
                    if len(value) < self._narrowest[net][0].width:
                        self._narrowest[net] = self.sigport_wires[name][0], bit

    def sigspec(self, *parts: _nir.Net | Iterable[_nir.Net]) -> str:
        value = _nir.Value(net for part in parts for net in _nir.Value(part))
        assigned = value and value[0].is_cell and value[0].cell == self._assigning
        if not self._narrowest or assigned or value.is_const:
            return str(super().sigspec(value))
        name = self._names.first.get(value)
        return f"\\{name}" if name else self._spelt_out(value)

    def _spelt_out(self, nets: Iterable[_nir.Net]) -> str:
        drivers, self.nets = self.nets, self._narrowest
        spec: str = super().sigspec(nets)
        self.nets = drivers
        return spec

    def emit_assignment_list(self, cell_idx: int, cell: _nir.AssignmentList) -> None:
        if all(each.cond.is_const for each in cell.assignments):  # it needs no `always`
            nets = list(cell.default)
            for each in cell.assignments:
                nets[each.start : each.start + len(each.value)] = each.value
            self.builder.connect(self.cell_wires[cell_idx].name, self._spelt_out(nets))
            return
        self._assigning = cell_idx
        super().emit_assignment_list(cell_idx, cell)
        self._assigning = None
        self._label(next(reversed(self.builder.contents.values())).contents)

    def _label(self, statements: list[object]) -> None:
        """A `case` on an enum lists its members by name, and only those in which it acts."""
        enums = {self.sigspec(wire): states for wire, states in self._names.states.items()}
        for switch in (each for each in statements if isinstance(each, rtlil.Switch)):
            for case in switch.cases:
                self._label(case.contents)
            states = enums.get(switch.sel, {})
            wires = {f"{n:0{len(wire)}b}": self.sigspec(wire) for n, wire in states.items()}
            patterns = [pattern for case in switch.cases for pattern in case.patterns]
            if len(wires.keys() & patterns) == len(patterns):  # each once, and no wildcard
                has_default = not all(case.patterns for case in switch.cases)
                arms = [case for case in switch.cases if case.contents or has_default]
                switch.cases = [_StateCase([wires[p] for p in arm.patterns]) for arm in arms]
                for case, arm in zip(switch.cases, arms, strict=True):
                    case.contents = arm.contents

    def emit_submodules(self) -> None:
        """Plain module names, where Amaranth has a dotted path."""
        super().emit_submodules()
        for cell in self.builder.contents.values():
            if isinstance(cell, rtlil.Cell):
                cell.kind = cell.kind.replace(".", "_")


def named_rtlil(fragment: Fragment, name: str, ports: Mapping[str, Value]) -> str:
    """As `rtlil.convert_fragment`. A port that the design drives becomes an output."""
    modules = named_netlist(fragment, name, ports)
    text, empty = rtlil.Design(emit_src=False), rtlil.EmptyModuleChecker(modules[0].netlist)
    for names in modules:
        if not empty.is_empty(names.index):
            _Emitter(text, names, empty).emit()
    return str(text)
