"""Mistakes in the gateware's source, as someone editing it would make them."""

import inspect
import textwrap


def plant(monkeypatch, function, right, wrong):
    """Until the test ends, `function` runs with the piece `right` of its source made `wrong`."""
    source = textwrap.dedent(inspect.getsource(function))
    assert source.count(right) == 1, f"{function.__qualname__} has changed: plant {wrong!r} anew"
    namespace = dict(function.__globals__)
    exec(source.replace(right, wrong), namespace)
    monkeypatch.setattr(function, "__code__", namespace[function.__name__].__code__)
