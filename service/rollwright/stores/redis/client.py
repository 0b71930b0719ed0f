"""Requests to replies: one round trip a node, with redirects, retries and a time limit."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from redis import exceptions

from rollwright.errors import StoreUnavailable
from rollwright.stores.redis.address import Address, Endpoint
from rollwright.stores.redis.commands import Command, Request
from rollwright.stores.redis.failures import explain
from rollwright.stores.redis.node import FAILURES
from rollwright.stores.redis.topology import Cluster, Single
from rollwright.stores.timing import PATIENCE

REPLICA_WAIT_MS = 1000
BROKEN_TRIES = 3
"""A node that is down must fail fast: the campaigns of healthy nodes wait for the same call."""
RETRY_PAUSE = 0.02
REDIRECTS = (exceptions.AskError, exceptions.TryAgainError)


class Unreplicated(NamedTuple):
    """The primary's reply, when too few replicas confirmed what it has written."""

    reply: Any
    error: StoreUnavailable


class Client:
    def __init__(
        self, address: Address, *, cluster: bool, connections: int, patience: float = PATIENCE
    ) -> None:
        self.topology = (Cluster if cluster else Single)(address, connections)
        self._patience = patience

    async def run(
        self,
        requests: Sequence[Request],
        *,
        replicas: int = 0,
        meanwhile: Callable[[], None] | None = None,
    ) -> list[Any]:
        """For each request: its reply, a `StoreUnavailable`, or an `Unreplicated`."""
        call = _Call(self.topology, requests, replicas, meanwhile)
        try:
            async with asyncio.timeout(self._patience):
                await call.complete()
        except FAILURES as error:
            self.topology.doubt()
            for index in call.waiting:
                call.replies[index] = error
        except asyncio.CancelledError:
            self.topology.doubt()  # The caller may have tired of a node that hangs.
            raise
        return [explain(r) if isinstance(r, Exception) else r for r in call.replies]

    async def all(self, requests: Sequence[Request], *, replicas: int = 0) -> list[Any]:
        """Every reply, or else the first failure, raised."""
        replies = await self.run(requests, replicas=replicas)
        for reply in replies:
            if isinstance(reply, StoreUnavailable | Unreplicated):
                raise reply.error if isinstance(reply, Unreplicated) else reply
        return replies

    async def one(self, request: Request, *, replicas: int = 0) -> Any:
        return (await self.all([request], replicas=replicas))[0]

    async def a_key_on_each_primary(self) -> list[str]:
        """Keys that hold nothing lasting, by which to send a request to every primary."""
        self.topology.doubt()
        try:
            async with asyncio.timeout(self._patience):
                await self.topology.refresh()
        except FAILURES as error:
            raise explain(error) from None
        keys: dict[Endpoint, str] = {}
        wanted, number = len(self.topology.primaries()), 0
        while len(keys) < wanted:
            key = f"rollwright:probe:{number}"
            keys.setdefault(self.topology.owner(key), key)
            number += 1
        return list(keys.values())

    async def close(self) -> None:
        await self.topology.close()


class _Call:
    """Requests on their way. Each is sent until it has an answer that another try won't change."""

    def __init__(
        self,
        topology: Single,
        requests: Sequence[Request],
        replicas: int,
        meanwhile: Callable[[], None] | None,
    ) -> None:
        self.replies: list[Any] = [None] * len(requests)
        self.waiting = set(range(len(requests)))
        self._topology = topology
        self._requests = requests
        self._replicas = replicas
        self._meanwhile = meanwhile
        self._redirects: dict[int, tuple[Endpoint, bool]] = {}
        self._tries = 0
        self._unsent = 0

    async def complete(self) -> None:
        while self.waiting:
            if self._tries > 1:
                await asyncio.sleep(RETRY_PAUSE)
            await self._topology.refresh()
            shares: dict[Endpoint, list[int]] = defaultdict(list)
            for index in sorted(self.waiting):
                redirect = self._redirects.get(index)
                owner = redirect[0] if redirect else self._topology.owner(self._requests[index].key)
                shares[owner].append(index)
            self._unsent = len(shares)
            if len(shares) == 1:
                await self._visit(*shares.popitem())
            else:
                async with asyncio.TaskGroup() as visits:
                    for share in shares.items():
                        visits.create_task(self._visit(*share))
            self._tries += 1

    async def _visit(self, endpoint: Endpoint, share: list[int]) -> None:
        commands: list[Command] = []
        places = []
        for index in share:
            if self._redirects.pop(index, (None, False))[1]:
                commands.append(("ASKING",))
            request = self._requests[index]
            places.append(len(commands))
            commands.append(request.again if self._tries and request.again else request.command)
        if self._replicas:
            commands.append(("WAIT", self._replicas, REPLICA_WAIT_MS))
        try:
            sent = self._sent if self._meanwhile else None
            replies = await self._topology.node(endpoint).exchange(commands, sent)
        except FAILURES as error:
            self._topology.doubt()
            if self._tries + 1 >= BROKEN_TRIES:
                for index in share:
                    self._settle(index, error)
            return
        shortfall = self._shortfall(replies[-1]) if self._replicas else None
        for index, place in zip(share, places, strict=True):
            reply = replies[place]
            if isinstance(reply, Exception):
                self._refused(index, reply, endpoint)
            else:
                self._settle(index, Unreplicated(reply, shortfall) if shortfall else reply)

    def _sent(self) -> None:
        self._unsent -= 1
        if self._meanwhile and not self._unsent:
            meanwhile, self._meanwhile = self._meanwhile, None
            meanwhile()

    def _shortfall(self, confirmed: int | Exception) -> StoreUnavailable | None:
        if isinstance(confirmed, Exception):
            return explain(confirmed)
        if confirmed < self._replicas:
            return StoreUnavailable(
                f"Only {confirmed} of the {self._replicas} Redis replicas needed have the write."
            )
        return None

    def _refused(self, index: int, error: Exception, endpoint: Endpoint) -> None:
        if self._topology.clustered and isinstance(error, REDIRECTS):
            if isinstance(error, exceptions.AskError):
                moved = isinstance(error, exceptions.MovedError)
                self._redirects[index] = (error.host or endpoint[0], error.port), not moved
                if moved:
                    self._topology.doubt()
        elif not isinstance(error, exceptions.NoScriptError):
            if isinstance(error, exceptions.ClusterDownError):
                self._topology.doubt()
            self._settle(index, error)

    def _settle(self, index: int, reply: Any) -> None:
        self.replies[index] = reply
        self.waiting.remove(index)
