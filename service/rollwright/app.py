"""The service, put together from its settings, as an ASGI application."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from rollwright.api import graphql, jobs, rest
from rollwright.api.edge import Edge
from rollwright.api.openapi import pages
from rollwright.api.routing import Routes
from rollwright.api.service import Service
from rollwright.api.workers import Workers
from rollwright.campaigns.access import Gate
from rollwright.campaigns.hall import Hall
from rollwright.errors import StoreUnavailable
from rollwright.settings import Settings
from rollwright.stores.opening import open_store
from rollwright.stores.protocol import SharedCache, Store

log = logging.getLogger(__name__)

ENDPOINTS = (
    *rest.ENDPOINTS,
    *graphql.ENDPOINTS,
    *pages.ENDPOINTS,
)


class App:
    def __init__(self, settings: Settings | None = None) -> None:
        self._settings = settings or Settings()
        self._lifespan = Router(lifespan=self._running).lifespan

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._routes.app_for(scope["path"]) if scope["type"] == "http" else self._lifespan
        await app(scope, receive, send)

    @asynccontextmanager
    async def _running(self, _: object) -> AsyncIterator[None]:
        settings = self._settings
        async with _open_service(settings) as service:
            edge = Edge(service, rate_limit=settings.rate_limit, access_log=settings.access_log)
            self._routes = Routes(edge, ENDPOINTS)
            yield


async def store_of(settings: Settings) -> tuple[Store, SharedCache | None]:
    return await open_store(
        redis_url=settings.redis_url.get_secret_value() if settings.redis_url else None,
        redis_cluster=settings.redis_cluster,
        wait_replicas=settings.wait_replicas,
        data_dir=settings.data_dir,
    )


@asynccontextmanager
async def _open_service(settings: Settings) -> AsyncIterator[Service]:
    store, shared_cache = await store_of(settings)
    await _warn_of_risks(store)
    admin_key = settings.admin_key.get_secret_value() if settings.admin_key else None
    hall = Hall(store, Gate(admin_key=admin_key, open_signup=settings.anyone_may_create))
    # At least two, so that one slow request does not hold up every other look-up.
    processes = max(2, min(4, (os.cpu_count() or 1) // settings.workers))
    with (
        closing(Workers(processes=processes, max_waiting=64)) as calculators,
        closing(Workers(processes=1, max_waiting=8)) as verifiers,
    ):
        service = Service(hall, shared_cache, calculators=calculators, verifiers=verifiers)
        warming_up = asyncio.create_task(calculators.run(jobs.warm_up))
        try:
            yield service
        finally:
            warming_up.cancel()
            service.feed.close()
            await hall.committer.drain()
            await store.close()


async def _warn_of_risks(store: Store) -> None:
    try:
        for warning in await store.check():
            log.warning(warning)
    except StoreUnavailable as error:
        log.warning("%s Only unlogged requests work until it is back.", error.detail)
