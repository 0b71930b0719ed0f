"""The cache that replicas share, kept small enough never to crowd out the logs.

Values lie on a fixed number of shelves, each one hash with its own size limit and expiry. So the
cap needs no bookkeeping across keys, and holds on a cluster too.
"""

import time
from hashlib import sha256
from typing import Any

from rollwright.stores.redis.address import Address
from rollwright.stores.redis.client import Client
from rollwright.stores.redis.commands import FORMAT, Request, Script, on_key
from rollwright.stores.redis.failures import Misconfigured, Unreachable

CAP = 64 * 2**20
SHARE_OF_MAXMEMORY = 1 / 8
SHELVES = 16
LIFETIME = 3600
PATIENCE = 0.2
BACK_OFF = 2.0
SEAL_BYTES = 32

PUT = Script("cache_put")


class RedisCache:
    def __init__(self, address: Address, *, cluster: bool) -> None:
        self._client = Client(address, cluster=cluster, connections=4, patience=PATIENCE)
        self._resting_until: float | None = None

    async def get(self, key: str) -> bytes | None:
        shelf, field = _place_of(key)
        sealed = await self._attempt(on_key("HGET", shelf, field))
        if not isinstance(sealed, bytes):
            return None
        seal, value = sealed[:SEAL_BYTES], sealed[SEAL_BYTES:]
        return value if seal == _seal(field, value) else None

    async def put(self, key: str, value: bytes) -> None:
        room, share = CAP // SHELVES, str(SHARE_OF_MAXMEMORY / SHELVES)
        if len(value) < room:
            shelf, field = _place_of(key)
            sealed = _seal(field, value) + value
            await self._attempt(PUT([shelf], field, sealed, room, share, LIFETIME))

    async def close(self) -> None:
        await self._client.close()

    async def _attempt(self, request: Request) -> Any:
        """After a silence, leave Redis alone for a while, and then let one request find out."""
        if self._resting_until is not None:
            if time.monotonic() < self._resting_until:
                return None
            self._resting_until = time.monotonic() + BACK_OFF
        [reply] = await self._client.run([request])
        down = isinstance(reply, Unreachable | Misconfigured)
        self._resting_until = time.monotonic() + BACK_OFF if down else None
        return reply


def _place_of(key: str) -> tuple[str, bytes]:
    field = sha256(key.encode(errors="surrogatepass")).digest()
    return f"rollwright:cache:{FORMAT}:{field[0] % SHELVES}", field


def _seal(field: bytes, value: bytes) -> bytes:
    """Covers the key too, so that a sound value in the wrong place is a miss."""
    return sha256(field + value).digest()
