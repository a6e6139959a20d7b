"""What the two sides of a comparison share. It imports little, since imports are timed."""

import json
import resource
import sys
import time
from collections.abc import Callable
from typing import Any

Figures = dict[str, float]


def seconds_each(call: Callable[[int], object], seconds: float = 2, most: int = 100_000) -> float:
    """The mean time of calls numbered from 1, after one that is not timed."""
    call(0)
    started, calls = time.perf_counter(), 0
    while calls < most and time.perf_counter() - started < seconds:
        calls += 1
        call(calls)
    return (time.perf_counter() - started) / calls


def run_job(jobs: dict[str, Any]) -> None:
    """Run the job that the command line names, and print its figures and peak memory as JSON."""
    figures = jobs[sys.argv[1]](*sys.argv[2:])
    unit = 1 if sys.platform == "darwin" else 1024
    for name, who in (("memory", resource.RUSAGE_SELF), ("worker memory", resource.RUSAGE_CHILDREN)):
        figures[name] = resource.getrusage(who).ru_maxrss * unit
    print(json.dumps(figures))
