"""The FSM's state graph. Its arrows are read from the design; only their routes are given here."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from amaranth import Const, Fragment, Signal
from amaranth.hdl._ast import Assign, SwitchValue

from holecard.rtl.hand.fsm import GameFsm, State

from .sheet import LOGIC, MEMORY, Point, Sheet

_WIDTH, _HEIGHT = 2.8, 1
_PLACES = {
    **{"LOAD": (0, 0), "HOLE_FETCH": (4, 0), "HOLE_WAIT": (8, 0), "HOLE_TAKE": (12, 0)},
    **{"PEEK": (16, 0), "PLAYER_FETCH": (12, 3), "PLAYER_WAIT": (8, 3), "PLAYER_TAKE": (4, 3)},
    **{"DEALER_FETCH": (4, 5.6), "DEALER_WAIT": (8, 5.6), "DEALER_TAKE": (12, 5.6)},
    **{"SETTLE": (12, 8.8), "REPORT": (8, 8.8), "CLEAR": (4, 8.8)},
}


class _Route(NamedTuple):
    bends: tuple[Point, ...] = ()
    condition: str = ""
    at: Point = (0, 0)


# An arrow that is not listed goes straight.
_ROUTES = {
    ("LOAD", "HOLE_FETCH"): _Route((), "run", (2, -0.3)),
    ("HOLE_TAKE", "HOLE_FETCH"): _Route(((12, -1.1), (4, -1.1)), "rejected", (8, -1.4)),
    ("PEEK", "PLAYER_FETCH"): _Route(((16, 3),), "player draws", (14.75, 2.7)),
    ("PEEK", "DEALER_FETCH"): _Route(((16, 4.4), (4.7, 4.4)), "dealer draws", (14.75, 4.1)),
    ("PEEK", "DEALER_TAKE"): _Route(((16, 5.6),), "blackjack", (14.75, 5.3)),
    ("PEEK", "SETTLE"): _Route(((16, 8.8),), "nobody draws", (14.7, 8.5)),
    ("PLAYER_TAKE", "PLAYER_FETCH"): _Route(
        ((4, 1.9), (12, 1.9)), "rejected, or draws again", (8, 1.6)
    ),
    ("PLAYER_TAKE", "DEALER_FETCH"): _Route((), "dealer\ndraws", (3.3, 4.3)),
    ("PLAYER_TAKE", "SETTLE"): _Route(
        ((2, 3), (2, 7.7), (11.3, 7.7)), "bust, or both stand", (3.7, 7.4)
    ),
    ("DEALER_TAKE", "DEALER_FETCH"): _Route(
        ((11.3, 6.7), (4, 6.7)), "rejected, or draws again", (8, 7)
    ),
    ("DEALER_TAKE", "SETTLE"): _Route((), "stands", (12.7, 7.2)),
    ("CLEAR", "HOLE_FETCH"): _Route(((1.2, 8.6), (1.2, 1.2), (4, 1.2)), "next game", (2.5, 0.9)),
    ("CLEAR", "LOAD"): _Route(((0, 9),), "after the last", (1.2, 9.3)),
}


def transitions() -> set[tuple[State, State]]:
    """Each case of the switch on `state`, with every state that it can assign."""
    statements = Fragment.get(GameFsm(), None).statements
    wires = {id(each.lhs): each.rhs for each in statements["comb"] if isinstance(each, Assign)}

    def is_state(value: Any) -> bool:
        return isinstance(value, Signal) and value.name == "state"

    def choices(value: Any) -> Iterator[State]:
        if isinstance(value, Const):
            yield State(value.value)
        elif isinstance(value, SwitchValue):  # a Mux
            for _, choice in value.cases:
                yield from choices(choice)
        else:
            yield from choices(wires[id(value)])

    def assigned(body: Any) -> Iterator[State]:
        for statement in body:
            if not isinstance(statement, Assign):
                for _, inner, _ in statement.cases:
                    yield from assigned(inner)
            elif is_state(statement.lhs):
                yield from choices(statement.rhs)

    (switch,) = (each for each in statements["sync"] if is_state(getattr(each, "test", None)))
    return {
        (State(int(pattern, 2)), following)
        for (pattern,), body, _ in switch.cases
        for following in assigned(body)
    }


def _edge_of(state: State, toward: Point) -> Point:
    """The point of a state's box that is nearest to another."""
    (x, y), (other_x, other_y) = _PLACES[state.name], toward
    return (
        min(max(other_x, x - _WIDTH / 2), x + _WIDTH / 2),
        min(max(other_y, y - _HEIGHT / 2), y + _HEIGHT / 2),
    )


def graph() -> Sheet:
    sheet = Sheet()
    for state in State.__members__.values():
        if state.name not in _PLACES:
            raise ValueError(f"give the state {state.name} a place in {__file__}")
        fill = MEMORY if state.name.endswith(("_FETCH", "_WAIT")) else LOGIC
        sheet.box(_PLACES[state.name], f"{state.value}\n{state.name}", fill, _WIDTH, _HEIGHT)
    for start, end in sorted(transitions(), key=lambda pair: [state.value for state in pair]):
        route = _ROUTES.get((start.name, end.name), _Route())
        path = _PLACES[start.name], *route.bends, _PLACES[end.name]
        sheet.wire(_edge_of(start, path[1]), *route.bends, _edge_of(end, path[-2]))
        if route.condition:
            sheet.text(route.at, route.condition)
    return sheet
