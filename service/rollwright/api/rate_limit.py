"""So many requests a second for each token or address, in this process."""

import math
from collections.abc import Callable
from ipaddress import IPv6Network
from time import monotonic

from cachetools import LRUCache

from rollwright.errors import RateLimited

BURST_SECONDS = 10
_CLIENTS_REMEMBERED = 50_000


class RateLimit:
    def __init__(self, rate: int, is_genuine: Callable[[str], bool]) -> None:
        self._rate = rate
        self._is_genuine = is_genuine
        self._paid_until: LRUCache[str, float] = LRUCache(_CLIENTS_REMEMBERED)

    def charge(self, token: str | None, address: str) -> None:
        # Until a token has been seen to work it counts as its address, or anyone could
        # escape the limit by making one up.
        client = token if token and self._is_genuine(token) else _network_of(address)
        now = monotonic()
        debt = max(self._paid_until.get(client, now) - now, 0) + 1 / self._rate
        if debt > BURST_SECONDS:
            wait = math.ceil(debt - BURST_SECONDS)
            detail = f"Over the limit of {self._rate} requests a second. Try again in {wait} s."
            raise RateLimited(detail, retry_after=wait)
        self._paid_until[client] = now + debt


def _network_of(address: str) -> str:
    """One IPv6 client holds a whole /64."""
    if ":" not in address or "." in address:
        return address
    try:
        return str(IPv6Network((address, 64), strict=False))
    except ValueError:
        return address
