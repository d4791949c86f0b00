"""A name for every wire, port, field and state of a design.

Amaranth numbers whatever has no `Signal`, and reads a field as a slice of its struct. This adds
the missing signals to its netlist, and changes no logic. The netlist is private to Amaranth, which
is why its version is pinned.
"""

from collections.abc import Mapping
from copy import copy
from itertools import count, pairwise

from amaranth import Fragment, Shape, Signal, Value
from amaranth.hdl import _ast, _ir, _nir
from amaranth.lib import wiring

__all__ = ["Names", "named_netlist"]

_OPERATORS = {
    **{"~": "not", "&": "and", "|": "or", "^": "xor", "b": "any", "r|": "any", "r&": "all"},
    **{"r^": "parity", "+": "add", "-": "sub", "*": "mul", "<<": "shl", ">>": "shr", "m": "mux"},
    **{"==": "eq", "!=": "ne", "<": "lt", ">": "gt", "<=": "le", ">=": "ge"},
}
_CELLS = {_nir.Part: "lookup", _nir.AssignmentList: "next"}


def _output(netlist: _nir.Netlist, index: int) -> _nir.Value:
    return _nir.Value(sorted(netlist.cells[index].output_nets(index)))


def _ports(fragment: Fragment) -> _ast.SignalSet:
    """Those of the component that it was elaborated from, if any."""
    unit = fragment.origins[0] if fragment.origins else None
    if not isinstance(unit, wiring.Component):
        return _ast.SignalSet()
    wires = (Value.cast(value) for _, _, value in unit.signature.flatten(unit))
    return _ast.SignalSet(wire for wire in wires if isinstance(wire, Signal))


def _split_registers(netlist: _nir.Netlist) -> None:
    """A register for each field of a struct, since synthesis keeps only the names of registers."""
    for signal, fields in netlist.signal_fields.items():
        nets = netlist.signals[signal]
        drivers = _nir.Value(netlist.connections.get(net, net) for net in nets)
        whole = netlist.cells[drivers[0].cell] if drivers and drivers[0].is_cell else None
        if isinstance(whole, _nir.FlipFlop) and drivers == _output(netlist, drivers[0].cell):
            starts = {nets.index(field.value[0]) for field in fields.values() if field.value}
            for low, high in reversed([*pairwise(sorted({*starts, len(nets)}))][1:]):
                part = copy(whole)
                part.data, whole.data = whole.data[low:], whole.data[:low]
                part.init, whole.init = divmod(whole.init, 1 << low)
                outputs = netlist.add_value_cell(high - low, part)
                netlist.connections.update(zip(nets[low:high], outputs, strict=True))


class Names:
    """Names all that is in one module. Of a value's names, the first is the one that is used."""

    def __init__(self, netlist: _nir.Netlist, index: int) -> None:
        self.netlist, self.index, self.module = netlist, index, netlist.modules[index]
        self.first: dict[_nir.Value, str] = {}
        self.states: dict[_nir.Value, dict[int, _nir.Value]] = {}  # each enum wire's constants
        self._enums: dict[_nir.Value, _nir.SignalField] = {}
        self._top_ports = set() if index else {*netlist.top.ports_i, *netlist.top.ports_o}
        self._taken = set(self._top_ports)

    def _add(self, wanted: str, field: _nir.SignalField, attrs: object = None) -> None:
        choices = (f"{wanted}__{n}" if n > 1 else wanted for n in count(1))
        name = next(name for name in choices if name not in self._taken)
        self._taken.add(name)
        signal = Signal(Shape(len(field.value), field.signed), attrs=attrs)
        self.module.signal_names[signal] = name
        self.netlist.signals[signal] = field.value
        # Without an enum's attributes, of each of which Quartus would warn.
        plain = _nir.SignalField(field.value, signed=field.signed)
        self.netlist.signal_fields[signal] = {(): plain}
        self.first.setdefault(field.value, name)
        if field.enum_variants:
            self._enums[field.value] = field

    def _name(self, wanted: str, value: _nir.Value) -> str:
        if value not in self.first:
            self._add(wanted, _nir.SignalField(value, signed=False))
        return self.first[value]

    def name_signals(self, fragment: Fragment) -> None:
        """And their fields. Its own ports come first, and its parts' last, as `part__port`."""
        own = _ports(fragment)
        parts = {name: _ports(part) for part, name, _ in fragment.subfragments if name}
        self._taken |= {name for _, name, _ in fragment.subfragments}
        ranked = []
        for signal, name in self.module.signal_names.items():
            if name in self._top_ports:
                self._taken.remove(name)
                ranked.append((0, name, signal))
            elif part := next((part for part in parts if signal in parts[part]), None):
                ranked.append((3, f"{part}__{signal.name}", signal))
            else:
                ranked.append((1 if signal in own else 2, signal.name, signal))
        self.module.signal_names = _ast.SignalDict()
        for _, name, signal in sorted(ranked, key=lambda each: (each[0], -len(each[2]))):
            fields = self.netlist.signal_fields[signal]
            for path in sorted(fields, key=len):
                if fields[path].value:
                    self._add("__".join(map(str, (name, *path))), fields[path], signal.attrs)

    def name_states(self) -> None:
        """A wire for each member of an enum, wherever the enum is assigned or compared."""
        constants: dict[str, dict[int, _nir.Value]] = {}
        for value, field in list(self._enums.items()):
            if field.enum_name not in constants:
                constants[field.enum_name] = {
                    number: self._constant(f"{field.enum_name}__{member}", number, len(value))
                    for number, member in field.enum_variants.items()
                }
            self._use_states(value, constants[field.enum_name])
        for cell in map(self.netlist.cells.__getitem__, self.module.cells):
            if getattr(cell, "operator", "") in ("==", "!=") and cell.inputs[1].is_const:
                wire, constant = cell.inputs
                cell.inputs = wire, self._use_states(constant, self.states.get(wire, {}))

    def _constant(self, name: str, number: int, width: int) -> _nir.Value:
        bits = _nir.Value.from_const(number, width)
        cell = _nir.AssignmentList(self.index, default=bits, assignments=(), src_loc=None)
        self._name(name, wire := self.netlist.add_value_cell(width, cell))
        return wire

    def _use_states(self, value: _nir.Value, states: dict[int, _nir.Value]) -> _nir.Value:
        """`value`, with the constants that flow into it replaced by their wires."""
        if value.is_const:
            wire = states.get(sum(net.const << bit for bit, net in enumerate(value)), value)
            return wire if len(wire) == len(value) else value
        if value in self.states or value in states.values():
            return value
        self.states[value] = states
        if not value[0].is_cell or value != _output(self.netlist, value[0].cell):
            return value
        cell = self.netlist.cells[value[0].cell]
        if cell.module_idx != self.index:
            return value
        if isinstance(cell, _nir.FlipFlop):
            cell.data = self._use_states(cell.data, states)
        elif isinstance(cell, _nir.AssignmentList):
            cell.default = self._use_states(cell.default, states)
            for assignment in cell.assignments:
                assignment.value = self._use_states(assignment.value, states)
        elif getattr(cell, "operator", "") == "m":
            condition, *choices = cell.inputs
            cell.inputs = condition, *(self._use_states(each, states) for each in choices)
        return value

    def name_steps(self) -> None:
        """The steps of an expression, as `_signal__operator` after the signal that they feed."""
        sinks: dict[int, str] = {}
        for value, name in sorted(self.first.items(), key=lambda each: -len(each[0])):
            for net in value:
                if net.is_cell:
                    sinks.setdefault(net.cell, name)
        unnamed = set(self.module.cells) - sinks.keys()

        def visit(index: int, sink: str) -> None:
            cell = self.netlist.cells[index]
            operator = getattr(cell, "operator", "").lstrip("us")
            if kind := _OPERATORS.get(operator) or _CELLS.get(type(cell)):
                self._name(f"_{sink}__{kind}", _output(self.netlist, index))
            for net in sorted(cell.input_nets()):
                if net.is_cell and net.cell in unnamed:
                    unnamed.remove(net.cell)
                    visit(net.cell, sink)

        for index in self.module.cells:
            if index in sinks and index:
                visit(index, sinks[index])
        # What is left feeds only a memory or an instance, or nothing.
        for index in sorted(unnamed - {0}, reverse=True):
            visit(index, getattr(self.netlist.cells[index], "name", "step"))

    def name_ports(self) -> None:
        """Whole signals where they cross its border, and else parts of them, as `signal__7_0`."""
        flows, ports = self.module.net_flow, {}
        crossing = {net: flow for net, flow in flows.items() if flow != _nir.ModuleNetFlow.Internal}
        for value, name in self.first.items():
            flow = crossing.get(value[0])
            if flow and [crossing.get(net) for net in set(value)] == [flow] * len(value):
                ports[name] = value, flow
                for net in value:
                    del crossing[net]
        for net in sorted(crossing):
            if flow := crossing.get(net):
                whole = next((each for each in self.first if net in each), _nir.Value(net))
                low = high = whole.index(net)
                while high < len(whole) and crossing.get(whole[high]) == flow:
                    del crossing[whole[high]]
                    high += 1
                wanted = f"{self.first.get(whole, 'through')}__{high - 1}_{low}"
                ports[self._name(wanted, whole[low:high])] = whole[low:high], flow
        self.module.ports = dict(sorted(ports.items()))

    def name_outputs_of_parts(self) -> None:
        for index in self.module.cells:
            if isinstance(cell := self.netlist.cells[index], _nir.Instance):
                for port, (start, width) in cell.ports_o.items():
                    value = _output(self.netlist, index)[start : start + width]
                    self._name(f"{cell.name}__{port}", value)
        for part in map(self.netlist.modules.__getitem__, self.module.submodules):
            for port, (value, flow) in part.ports.items():
                if flow == _nir.ModuleNetFlow.Output:
                    self._name(f"{part.name[-1]}__{port}", value)


def named_netlist(fragment: Fragment, name: str, ports: Mapping[str, Value]) -> list[Names]:
    """Amaranth's `build_netlist` with our steps among its own. The top module comes first."""
    undirected = {port: (wire, None) for port, wire in ports.items()}
    design = fragment.prepare(undirected, hierarchy=(name,))
    netlist = _nir.Netlist()
    _ir._emit_netlist(netlist, design)
    netlist.check_comb_cycles()
    _split_registers(netlist)
    netlist.resolve_all_nets()
    fragments = {info.name: each for each, info in design.fragments.items()}
    modules = [Names(netlist, index) for index in range(len(netlist.modules))]
    for names in modules:
        names.name_signals(fragments[names.module.name])
        names.name_states()
        names.name_steps()
    _ir._compute_net_flows(netlist)
    _ir._compute_ports(netlist)  # for the top module's
    for names in modules[1:]:
        names.name_ports()
    for names in modules:
        names.name_outputs_of_parts()
    return modules
