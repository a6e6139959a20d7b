"""Running jobs in order: here, in local processes, or on any executor."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from markov_nlp.errors import check_count
from markov_nlp.training.batches import put_back

Result = TypeVar("Result")
Job = Callable[[], Result]

_JOBS_PER_PROCESS = 3  # fewer would not repay its start-up
_QUEUED_PER_PROCESS = 4  # more would only take memory


def check_workers(workers: Any) -> None:
    if workers is not None and not hasattr(workers, "submit"):
        check_count("workers", workers)


def run_jobs(
    jobs: Iterator[Job[Result]], workers: Any, useful: int, prepare: Callable[[], object] | None, is_busy: bool
) -> Generator[Result, None, None]:
    """The jobs' results, in order, reading only a few jobs ahead. Close it to stop the workers.

    `workers` is an executor, a number of processes, or None for as many as would gain, up to `useful`.
    `prepare` loads what forked workers can share; None means that the jobs are not known to survive a fork.
    `is_busy` means that this process has as much to do with the results as a worker with the jobs, and needs a core.
    """
    if hasattr(workers, "submit"):
        threads = sum(workers.nthreads().values()) if hasattr(workers, "nthreads") else _cores()  # Dask's, or ours
        yield from _run_on(workers, jobs, threads, is_borrowed=True)
        return
    most, jobs_each = (workers, 1) if workers else (min(_cores(), useful), _JOBS_PER_PROCESS)
    head = list(islice(jobs, most * jobs_each))
    processes, jobs = len(head) // jobs_each, put_back(head, jobs)
    if processes > 1 and not _in_daemon():
        from markov_nlp.training.pool import local_pool, within_quota

        if (processes := processes if workers else within_quota(processes)) > 1:
            with local_pool(processes - 1 if is_busy and not workers else processes, prepare) as pool:
                if pool:
                    yield from _run_on(pool, jobs, processes)
    yield from (job() for job in jobs)


def _run_on(executor: Any, jobs: Iterator[Job[Result]], processes: int, is_borrowed: bool = False) -> Iterator[Result]:
    """If a worker is killed, perhaps for want of memory, the remaining jobs run here."""
    from concurrent.futures import BrokenExecutor

    unfinished: deque[Job[Result]] = deque()
    futures: deque[Any] = deque()
    try:
        with suppress(BrokenExecutor):
            while True:
                for job in islice(jobs, _QUEUED_PER_PROCESS * processes - len(futures)):
                    unfinished.append(job)
                    futures.append(executor.submit(job))
                if not futures:
                    return
                yield futures[0].result()
                futures.popleft()
                unfinished.popleft()
    finally:
        for future in futures if is_borrowed else ():  # a pool of our own is about to be stopped
            future.cancel()
    yield from (job() for job in put_back(list(unfinished), jobs))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _in_daemon() -> bool:
    """A daemonic process, such as a worker of multiprocessing.Pool, may not start others."""
    multiprocessing = sys.modules.get("multiprocessing")
    return multiprocessing is not None and multiprocessing.current_process().daemon
