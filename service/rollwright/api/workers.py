"""Processes for work that would hold up rolls: odds, tables and verification."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import TypeVar

from rollwright.errors import Overloaded

T = TypeVar("T")


class Workers:
    def __init__(self, *, processes: int, max_waiting: int) -> None:
        self._processes = processes
        self._max_waiting = max_waiting
        self._waiting = 0
        self._pool: ProcessPoolExecutor | None = None

    @contextmanager
    def place(self) -> Iterator[None]:
        """A place in the queue, to hold while a job is prepared and run."""
        if self._waiting >= self._max_waiting:
            raise Overloaded("Too many heavy requests are waiting. Rolls are not affected.")
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    async def run(self, job: Callable[[], T]) -> T:
        try:
            return await self._submit(job)
        except BrokenProcessPool:  # A process was killed. Jobs are pure, so try once more.
            return await self._submit(job)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    async def _submit(self, job: Callable[[], T]) -> T:
        # Spawned, since a fork would carry off the event loop, its sockets and the secrets.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._processes, multiprocessing.get_context("spawn"), initializer=_begin_work
        )
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise


def _begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server ends us, once it has drained.
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
