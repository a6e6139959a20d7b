"""Local worker processes that never outlive their parent, and whose failure costs only time."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import resource_tracker
from threading import Thread
from typing import Any, Generic, TypeVar

from loky import ProcessPoolExecutor

Result = TypeVar("Result")

_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}  # or NumPy starts a spinning thread for each core in each worker


class Task(Generic[Result]):
    """A job, and its result from whichever process ran it."""

    def __init__(self, job: Callable[[], Result]) -> None:
        self.job = job
        self.future: Future[Result] | None = None

    def done(self) -> bool:
        return self.future is not None and self.future.done()

    def run_here(self) -> Result:
        result = self.job()
        self.future = Future()
        self.future.set_result(result)
        return result

    def result(self) -> Result:
        if self.future is not None:
            with suppress(BrokenExecutor):  # its worker was killed, perhaps for want of memory
                return self.future.result()
        return self.run_here()


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._executor: Any = None
        self._starter = ThreadPoolExecutor(1)

    def start(self, tasks: Iterable[Task[Result]]) -> None:
        # In a thread, where Ctrl-C cannot leave a worker half started.
        self._starter.submit(self._start, tasks).result()

    def send(self, task: Task[Result]) -> bool:
        """Whether a worker will take the task."""
        if self._executor is not None:
            with suppress(BrokenExecutor):
                task.future = self._executor.submit(task.job)
        return task.future is not None

    def stop(self) -> None:
        self._starter.shutdown()
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)

    def _start(self, tasks: Iterable[Task[Result]]) -> None:
        try:
            self._executor = ProcessPoolExecutor(
                self._size, initializer=_start_worker, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
        except (OSError, NotImplementedError):  # no semaphores, as on AWS Lambda
            return
        _widen_result_pipe(self._executor)
        if os.name == "posix":
            # Workers inherit the block, so Ctrl-C prints no traceback from one. Starting the tracker would lift it.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        for task in tasks:
            self.send(task)


def _widen_result_pipe(executor: Any) -> None:
    """A worker is stuck until its result is read, and the busy parent reads one pipeful for each turn at the GIL."""
    if sys.platform == "linux":
        import fcntl

        with suppress(AttributeError, OSError):
            fcntl.fcntl(executor._result_queue._reader, fcntl.F_SETPIPE_SZ, 1 << 20)


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and exit if it is killed outright."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.dont_write_bytecode = True  # compiling Janome takes 900 MB, so only the parent does it

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if os.name == "posix":
        Thread(target=watch, daemon=True).start()
