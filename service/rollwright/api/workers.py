"""Processes for work that would hold up rolls: odds, tables and verification."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TypeVar

from rollwright.api.processes import SPAWN, deaf_to_ctrl_c
from rollwright.errors import Overloaded

T = TypeVar("T")


class Workers:
    def __init__(self, *, processes: int, max_waiting: int) -> None:
        self._processes = processes
        self._max_waiting = max_waiting
        # Jobs queue here: a pool that breaks while it holds a canceled one raises in its thread.
        self._free = asyncio.Semaphore(processes)
        self._pool: ProcessPoolExecutor | None = None
        self._closed = False
        self.waiting = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        """A place in the queue, to hold while a job is prepared and run."""
        if self.waiting >= self._max_waiting:
            raise Overloaded("Too many heavy requests are waiting. Rolls are not affected.")
        self.waiting += 1
        try:
            yield
        finally:
            self.waiting -= 1

    async def run(self, job: Callable[[], T]) -> T:
        async with self._free:
            for _ in range(2):  # A process may be killed. Jobs are pure, so try once more.
                with suppress(BrokenProcessPool):
                    return await self._submit(job)
        raise Overloaded("The process that was working on this was killed, twice.")

    def close(self) -> None:
        """At once. Whoever waits for a job is told to ask again."""
        self._closed = True
        if pool := self._pool:
            self._pool = None
            for process in list(pool._processes.values()):  # `kill_workers` needs Python 3.14.
                process.kill()
            pool.shutdown()

    async def _submit(self, job: Callable[[], T]) -> T:
        if self._closed:
            raise Overloaded("This server is shutting down.")
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._processes, SPAWN, initializer=_begin_work
        )
        try:
            with deaf_to_ctrl_c():
                future = pool.submit(job)
            return await asyncio.wrap_future(future)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # For Windows, which has no signal masks.
    # On a busy machine, loading the rules at low priority would keep the first job for seconds.
    import_module("rollwright.api.jobs")
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
