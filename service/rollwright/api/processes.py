"""Starting child processes that take their orders from their parent alone."""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker

SPAWN = multiprocessing.get_context("spawn")
"""A fork would carry off the event loop, its sockets and the secrets, and Windows has none."""


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """A terminal signals the whole group, and a child still importing would print a traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would undo the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
