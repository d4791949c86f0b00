"""Long jobs: how they report progress, and how many processors they may use."""

import os
from collections.abc import Callable

Progress = Callable[[int, int], None]  # called with the work done so far, and its total


def stage(progress: Progress | None, index: int, stages: int) -> Progress | None:
    """What part `index` of `stages` equal ones calls, so that `progress` hears about the whole."""
    if progress is None:
        return None
    return lambda done, total: progress(index * total + done, stages * total)


def cpu_count() -> int:
    """The processors that this process may run on, which in a container are not all there are."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
