"""The two ways in which a request can fail, and the checks of a caller's values.

Each check takes NumPy's types too, and returns the value as Python's own: use that.
"""

from collections.abc import Hashable, Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any, SupportsInt, TypeGuard


class InputError(ValueError):
    """The request is wrong. The message names the cause in words meant for the user."""


class EngineError(RuntimeError):
    """The request is fine, but the engine or a tool behind it could not carry it out."""


def require_whole(name: str, value: object, low: int, high: int) -> int:
    if not is_whole(value) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}")
    return int(value)


def is_whole(value: object) -> TypeGuard[SupportsInt]:
    return isinstance(value, (int, Integral)) and not isinstance(value, bool)


def require_number(name: str, value: object, low: float, high: float) -> float:
    if not is_number(value) or not low <= value <= high:
        raise InputError(f"{name} must be a number from {low:,} to {high:,}, not {value!r}")
    return float(value)


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, (float, Real)) and not isinstance(value, bool)


def require_bool(name: str, value: object) -> bool:
    """The word "no" would pass for true."""
    if not isinstance(value, Hashable) or value not in (True, False):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def require_list(name: str, value: object) -> tuple[Any, ...]:
    """Text would pass for its letters, and a dict for its keys. A set has lost any repeats."""
    if not isinstance(value, Iterable) or isinstance(value, (str, bytes, Mapping, Set)):
        raise InputError(f"{name} must be a list, not {value!r}")
    return tuple(value)
