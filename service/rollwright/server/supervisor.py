"""Several workers on one socket.

uvicorn's own supervisor leaves them running if it is killed, leaves a dead one's gauges in the
metrics, and exits 0 when they cannot start.
"""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection as PipeEnd
from multiprocessing.process import BaseProcess
from tempfile import TemporaryDirectory

from prometheus_client.multiprocess import mark_process_dead
from uvicorn.config import STARTUP_FAILURE
from uvicorn.server import HANDLED_SIGNALS

from rollwright.api.logs import log_as_json
from rollwright.api.metrics import SHARED_FOLDER
from rollwright.api.processes import SPAWN, deaf_to_ctrl_c
from rollwright.server.listening import CannotServe
from rollwright.server.worker import GRACE_SECONDS, Worker
from rollwright.settings import Settings

log = logging.getLogger(__name__)

_CHECK_SECONDS = 0.2


class Supervisor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._workers: list[BaseProcess] = []
        self._should_exit = False
        for number in HANDLED_SIGNALS:
            signal.signal(number, self._handle_exit)

    def run(self, sockets: list[socket.socket]) -> None:
        # Workers stop when this pipe closes, as it also does if this process is killed.
        lifeline, our_end = SPAWN.Pipe(duplex=False)
        with lifeline, _folder_for_metrics():
            try:
                while not self._should_exit:
                    self._bury_the_dead()
                    while len(self._workers) < self._settings.workers:
                        self._start(sockets, lifeline)
                    time.sleep(_CHECK_SECONDS)
            finally:
                our_end.close()
                for listener in sockets:
                    listener.close()
                self._await_workers()

    def _handle_exit(self, *_: object) -> None:
        self._should_exit = True

    def _start(self, sockets: list[socket.socket], lifeline: PipeEnd) -> None:
        worker = SPAWN.Process(target=_work, args=(self._settings, sockets, lifeline))
        with deaf_to_ctrl_c():
            worker.start()
        self._workers.append(worker)

    def _bury_the_dead(self) -> None:
        for worker in [worker for worker in self._workers if not worker.is_alive()]:
            if worker.exitcode == STARTUP_FAILURE:
                raise CannotServe("A worker could not start. The log above says why.")
            log.warning("Worker %d ended with code %d. Replacing it.", worker.pid, worker.exitcode)
            mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
            self._workers.remove(worker)

    def _await_workers(self) -> None:
        deadline = time.monotonic() + 3 * GRACE_SECONDS
        for worker in self._workers:
            worker.join(max(0, deadline - time.monotonic()))
            if worker.is_alive():
                log.error("Worker %d did not stop, and was killed.", worker.pid)
                worker.kill()
                worker.join()


@contextmanager
def _folder_for_metrics() -> Iterator[None]:
    try:
        temporary = TemporaryDirectory(prefix="rollwright-metrics-")
    except OSError:
        raise CannotServe("--workers needs a temporary folder to write in. Set TMPDIR.") from None
    with temporary as folder:
        os.environ[SHARED_FOLDER] = folder
        yield


def _work(settings: Settings, sockets: list[socket.socket], lifeline: PipeEnd) -> None:
    log_as_json()
    worker = Worker(settings)

    def stop_when_told() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        worker.should_exit = True

    threading.Thread(target=stop_when_told, daemon=True).start()
    worker.run(sockets)
