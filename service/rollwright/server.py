"""Running the app under uvicorn."""

import asyncio
import os
import socket
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from rollwright.api.logs import LOGGING
from rollwright.app import App, store_of
from rollwright.settings import Settings
from rollwright.stores.protocol import CannotOpenStore

_BACKLOG = 4096
_GRACE_SECONDS = 5


class CannotServe(Exception):
    """One line for the operator."""


def run(settings: Settings) -> None:
    config = uvicorn.Config(
        partial(App, settings),
        factory=True,
        workers=settings.workers,
        lifespan="on",
        ws="none",
        backlog=_BACKLOG,
        log_config=LOGGING,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    with _listen(settings) as listener, suppress(KeyboardInterrupt):
        asyncio.run(_try_store(settings))
        _announce(listener)
        if settings.workers == 1:
            uvicorn.Server(config).run([listener])
            return
        with TemporaryDirectory(prefix="rollwright-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            Multiprocess(config, sockets=[listener]).run()


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise CannotServe(
            f"cannot listen on {settings.host} port {settings.port}: {cause}"
        ) from None


async def _try_store(settings: Settings) -> None:
    """Here, a bad store is one line; in a worker it would be a traceback."""
    try:
        store, _ = await store_of(settings)
    except CannotOpenStore as error:
        raise CannotServe(error) from None
    await store.close()


def _announce(listener: socket.socket) -> None:
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    print(
        f"Rollwright is at {url} (the table), {url}/docs and {url}/graphql\n"
        f"""Try: curl {url}/v1/command -d '{{"text": "wod 7 diff 8"}}'""",
        flush=True,
    )
