"""Running jobs in order: here, with the help of local processes, or on any executor."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import Any, TypeVar

from markov_nlp.errors import check_count
from markov_nlp.training.batches import put_back

Result = TypeVar("Result")
Job = Callable[[], Result]

JOB_SECONDS = 0.08
"""About how long a job should take: long enough to be worth sending, short enough to share out evenly."""

_JOBS_PER_PROCESS = 5  # fewer would not repay its start-up
_QUEUED_PER_PROCESS = 4
_MOST_WAITING = 32  # results held while an earlier one is late


def check_workers(workers: Any) -> None:
    if workers is not None and not hasattr(workers, "submit"):
        check_count("workers", workers)


def run_jobs(
    jobs: Iterator[Job[Result]], workers: Any, useful: int, prepare: Callable[[], None]
) -> Generator[Result, None, None]:
    """The jobs' results, in order, reading only a few jobs ahead. Close it to stop the workers.

    `workers` is an executor, a number of processes with this one included, or None for as many as would gain,
    up to `useful`. `prepare` readies this process; it is called if there is any job, while the others start.
    """
    if hasattr(workers, "submit"):
        yield from _run_on(workers, jobs, prepare)
        return
    most, jobs_each = (workers, 1) if workers else (min(_cores(), useful), _JOBS_PER_PROCESS)
    head = list(islice(jobs, most * jobs_each))
    if not head:
        return
    processes = 1 if _in_daemon() else len(head) // jobs_each
    if processes > 1 and not workers:
        from loky import cpu_count

        processes = min(processes, cpu_count())  # it knows a container's quota
    if processes > 1:
        yield from _share(put_back(head, jobs), processes - 1, prepare)
    else:
        prepare()
        yield from (job() for job in put_back(head, jobs))


def _run_on(executor: Any, jobs: Iterator[Job[Result]], prepare: Callable[[], None]) -> Iterator[Result]:
    threads = sum(executor.nthreads().values()) if hasattr(executor, "nthreads") else _cores()  # Dask's, or ours
    futures = deque(map(executor.submit, islice(jobs, _QUEUED_PER_PROCESS * threads + _MOST_WAITING)))
    try:
        if futures:
            prepare()
        while futures:
            yield futures[0].result()
            futures.popleft()
            futures.extend(map(executor.submit, islice(jobs, 1)))
    finally:
        for future in futures:
            future.cancel()


def _share(jobs: Iterator[Job[Result]], others: int, prepare: Callable[[], None]) -> Iterator[Result]:
    """Keep `others` processes supplied, and work here whenever they are."""
    from markov_nlp.training.pool import Pool, Task

    supply = _QUEUED_PER_PROCESS * others
    tasks = deque(map(Task, islice(jobs, supply)))
    pool = Pool(others)
    try:
        pool.start(tasks)
        prepare()
        for task in map(Task, jobs):
            if sum(not earlier.done() for earlier in tasks) >= supply or not pool.send(task):
                task.run_here()
            tasks.append(task)
            while tasks and (tasks[0].done() or len(tasks) > supply + _MOST_WAITING):
                yield tasks.popleft().result()
        while tasks:
            # Rather than wait, take back the last job that no worker has begun.
            while not tasks[0].done() and (queued := [task for task in tasks if not task.done()][others:]):
                queued[-1].run_here()
            yield tasks.popleft().result()
    finally:
        pool.stop()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_daemon() -> bool:
    """A daemonic process, such as a worker of multiprocessing.Pool, may not start others."""
    multiprocessing = sys.modules.get("multiprocessing")
    return multiprocessing is not None and multiprocessing.current_process().daemon
