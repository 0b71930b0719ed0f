"""Threads for work that is as long as the caller makes it, so that rolls go on meanwhile."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from rollwright.errors import Overloaded

T = TypeVar("T")

SHORT_TEXT = 2048
"""Bytes of a query or of its variables that take a few milliseconds at most to read."""


class Lane:
    """One thread, since each busy one takes a share of the interpreter from the event loop."""

    def __init__(self, *, max_waiting: int) -> None:
        self._thread = ThreadPoolExecutor(1, "graphql")
        self._places = max_waiting

    async def run(self, job: Callable[[], T]) -> T:
        if self._places == 0:
            raise Overloaded("Too many GraphQL requests are waiting to be read or answered.")
        self._places -= 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._places += 1


# Two, so that a queue of long jobs does not hold up the short ones.
SHORT = Lane(max_waiting=1024)
LONG = Lane(max_waiting=128)
