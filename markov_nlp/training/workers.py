"""Running jobs in order: here, on local processes, or on any executor."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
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
_MOST_HELD = 64


def check_workers(workers: Any) -> None:
    if workers is not None and not hasattr(workers, "submit"):
        check_count("workers", workers)


def run_jobs(jobs: Iterator[Job[Result]], workers: Any, meanwhile: Callable[[], None]) -> Generator[Result, None, None]:
    """The jobs' results, in order, reading only a few jobs ahead. Close it to stop the workers.

    `workers` is an executor, a number of processes with this one included, or None for as many as would gain.
    `meanwhile` is called once, when the others have been given work.
    """
    if hasattr(workers, "submit"):
        yield from _run_on(workers, jobs, meanwhile)
        return
    most = workers or _cores()
    jobs_each = 1 if workers else _JOBS_PER_PROCESS
    head = list(islice(jobs, most * jobs_each if most > 1 else 0))
    processes = len(head) // jobs_each
    if processes > 1 and not workers:
        processes = min(processes, _usable_cores())
    jobs = put_back(head, jobs)
    if processes > 1 and not _in_daemon():
        yield from _share(jobs, processes - 1, meanwhile)
    else:
        yield from (job() for job in jobs)


def _run_on(executor: Any, jobs: Iterator[Job[Result]], meanwhile: Callable[[], None]) -> Iterator[Result]:
    threads = sum(executor.nthreads().values()) if hasattr(executor, "nthreads") else _cores()  # Dask's, or ours
    futures = deque(map(executor.submit, islice(jobs, max(_MOST_HELD, _QUEUED_PER_PROCESS * threads))))
    try:
        if futures:
            meanwhile()
        while futures:
            yield futures[0].result()
            futures.popleft()
            futures.extend(map(executor.submit, islice(jobs, 1)))
    finally:
        for future in futures:
            future.cancel()


def _share(jobs: Iterator[Job[Result]], helpers: int, meanwhile: Callable[[], None]) -> Iterator[Result]:
    """Keep `helpers` other processes supplied, and work here whenever they are."""
    from concurrent.futures import BrokenExecutor, Future

    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(helpers, initializer=_start_worker, initargs=(os.getpid(),))
    supply = _QUEUED_PER_PROCESS * helpers
    held: deque[tuple[Future[Result], Job[Result]]] = deque()

    def run_here(job: Job[Result]) -> tuple[Future[Result], Job[Result]]:
        future: Future[Result] = Future()
        future.set_result(job())
        return future, job

    def unfinished() -> list[int]:
        return [at for at, (future, _) in enumerate(held) if not future.done()]

    def take() -> Result:
        future, job = held.popleft()
        try:
            return future.result()
        except BrokenExecutor:  # a worker was killed, perhaps for want of memory
            return job()

    try:
        with _interrupts_blocked():
            held.extend((pool.submit(job), job) for job in islice(jobs, supply))
        meanwhile()
        for job in jobs:
            try:
                held.append((pool.submit(job), job) if len(unfinished()) < supply else run_here(job))
            except BrokenExecutor:
                held.append(run_here(job))
            while held and (held[0][0].done() or len(held) > supply + _MOST_HELD):
                yield take()
        while held:
            while not held[0][0].done() and (waiting := unfinished()[helpers:]):  # take back what is not yet begun
                held[waiting[-1]] = run_here(held[waiting[-1]][1])
            yield take()
    finally:
        pool.shutdown(kill_workers=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _usable_cores() -> int:
    """Fewer than `_cores` under a container's quota, but it costs an import."""
    from loky import cpu_count

    return cpu_count()


def _in_daemon() -> bool:
    """A daemonic process, such as a worker of multiprocessing.Pool, may not start others."""
    multiprocessing = sys.modules.get("multiprocessing")
    return multiprocessing is not None and multiprocessing.current_process().daemon


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Processes started inside inherit the block, so Ctrl-C cannot make them print a traceback as they start."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.dont_write_bytecode = True  # compiling Janome takes 900 MB, so only the parent does it

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
