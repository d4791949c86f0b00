"""Numba's cache of compiled code, for as long as there is somewhere to keep it."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from numba import njit


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`njit(cache=True)` for a function that Python calls, on a read-only or full disk too."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        uncached = compiled = njit(**options)(function)
        with suppress(RuntimeError):  # Numba found no folder that it can write to
            compiled = njit(cache=True, **options)(function)

        @wraps(function)
        def call(*arguments: Any) -> Any:
            nonlocal compiled
            try:
                return compiled(*arguments)
            except OSError:  # from the cache, before the function has run
                compiled = uncached
                return compiled(*arguments)

        return call

    return decorate
