"""Which node holds a key: the only one, or the primary of the key's slot."""

import asyncio
import math
import random
import time
from typing import Any

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from rollwright.stores.redis.address import Address, Endpoint
from rollwright.stores.redis.failures import Unreachable
from rollwright.stores.redis.node import FAILURES, Node

NODES_ASKED = 4
MAP_AGE = 0.05
"""Seconds for which a map of slots is kept though in doubt, so that an outage causes no storm."""


class Single:
    clustered = False

    def __init__(self, address: Address, connections: int) -> None:
        self._address = address
        self._connections = connections
        self._nodes: dict[Endpoint, Node] = {}
        self._closed = False

    def node(self, endpoint: Endpoint) -> Node:
        if self._closed:
            raise Unreachable("The store is closed.")
        if endpoint not in self._nodes:
            self._nodes[endpoint] = Node(self._address, endpoint, self._connections)
        return self._nodes[endpoint]

    def owner(self, key: str) -> Endpoint:
        return self._address.endpoint

    def primaries(self) -> set[Endpoint]:
        return {self._address.endpoint}

    def doubt(self) -> None:
        """Note that a node failed or sent us elsewhere."""

    async def refresh(self) -> None:
        """Bring what is in doubt up to date."""

    async def close(self) -> None:
        self._closed = True
        for node in self._nodes.values():
            await node.close()


class Cluster(Single):
    clustered = True

    def __init__(self, address: Address, connections: int) -> None:
        super().__init__(address, connections)
        self._owners: list[Endpoint] = []
        self._doubted = True
        self._mapped_at = -math.inf
        self._mapping = asyncio.Lock()

    def owner(self, key: str) -> Endpoint:
        return self._owners[key_slot(key.encode())]

    def primaries(self) -> set[Endpoint]:
        return set(self._owners)

    def doubt(self) -> None:
        self._doubted = True

    async def refresh(self) -> None:
        if not self._doubted:
            return
        async with self._mapping:
            if self._doubted and time.monotonic() - self._mapped_at > MAP_AGE:
                self._adopt(*await self._first_map())
                self._doubted, self._mapped_at = False, time.monotonic()

    async def _first_map(self) -> tuple[Endpoint, list[Any]]:
        """Several nodes are asked at once, since any of them may be the one that hangs."""
        members = list(self._address.members)
        some = random.sample(members, min(NODES_ASKED, len(members)))
        asking = [asyncio.create_task(self._ask(node)) for node in {self._address.endpoint, *some}]
        failure: Exception = Unreachable("The Redis Cluster has no slots assigned.")
        try:
            for answer in asyncio.as_completed(asking):
                endpoint, ranges = await answer
                if isinstance(ranges, Exception):
                    failure = ranges
                elif ranges:
                    return endpoint, ranges
            raise failure
        finally:
            for task in asking:
                task.cancel()

    async def _ask(self, endpoint: Endpoint) -> tuple[Endpoint, Any]:
        try:
            return endpoint, (await self.node(endpoint).exchange([("CLUSTER", "SLOTS")]))[0]
        except FAILURES as error:
            return endpoint, error

    def _adopt(self, asked: Endpoint, ranges: list[Any]) -> None:
        # A slot that nobody serves goes to the node that answered, which will say so.
        self._owners = [asked] * REDIS_CLUSTER_HASH_SLOTS
        self._address.members = set()
        for first, last, *nodes in ranges:
            # A node that does not know its own name leaves it empty.
            serving = [((host or b"").decode() or asked[0], port) for host, port, *_ in nodes]
            self._owners[first : last + 1] = [serving[0]] * (last + 1 - first)
            self._address.members.update(serving)
