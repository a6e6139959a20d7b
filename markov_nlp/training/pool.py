"""Local worker processes, which leave Ctrl-C to their parent and never outlive it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress

import loky

_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}  # or NumPy starts a spinning thread for each core in each worker


def within_quota(processes: int) -> int:
    """No more than a container may use."""
    return min(processes, loky.cpu_count())


@contextmanager
def local_pool(size: int, prepare: Callable[[], object] | None) -> Iterator[Executor | None]:
    """None where no process can start. Where it is safe, workers are forked after `prepare`, and so load nothing."""
    # No other thread can hold a lock across the fork. On macOS, system libraries run threads of their own.
    forks = prepare is not None and sys.platform == "linux" and threading.active_count() == 1
    if prepare and forks:
        prepare()
    context = multiprocessing.get_context("fork") if forks else None  # loky's own needs no __main__ guard either
    with ExitStack() as stack:
        try:
            pool = loky.ProcessPoolExecutor(
                size, context=context, initializer=_start_worker, initargs=(os.getpid(),), env=_ENVIRONMENT
            )
            stack.callback(pool.shutdown, kill_workers=True)
            with _interrupts_held(forks):
                pool.submit(int)  # the first job starts the workers
        except (OSError, RuntimeError):  # no semaphores, as on AWS Lambda, or this is a worker already
            pool = None
        yield pool


@contextmanager
def _interrupts_held(forks: bool) -> Iterator[None]:
    """Workers inherit the block, so Ctrl-C prints no traceback from one that is starting. Windows has no such block."""
    if sys.platform == "win32":
        yield
        return
    if not forks:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # starting it would lift the block
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a fork inherits the program's own handler
    gc.freeze()  # a collection would copy every page that it shares with its parent
    sys.dont_write_bytecode = True  # compiling Janome would take 900 MB in each worker
    threading.Thread(target=_exit_with, args=[parent], daemon=True).start()


def _exit_with(parent: int) -> None:
    if sys.platform == "win32":  # there, getppid does not change when the parent dies
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.2)
    os._exit(1)
