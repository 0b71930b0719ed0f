"""One time limit for a request, however many calls to the store it makes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rollwright.errors import StoreUnavailable

DEADLINE = 1.6
"""Seconds. A 503 is promised within 2, and a busy worker needs the rest to send it."""


def too_late() -> StoreUnavailable:
    return StoreUnavailable("The store did not answer in time.")


@asynccontextmanager
async def in_time(since: float | None = None) -> AsyncIterator[None]:
    """`since` is when the request began, by `time.monotonic`, if that was before now."""
    spent = 0 if since is None else time.monotonic() - since
    try:
        async with asyncio.timeout(DEADLINE - spent):
            yield
    except TimeoutError:
        raise too_late() from None
