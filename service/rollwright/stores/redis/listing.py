"""Campaigns in order of id.

They are found by scanning. An index would lie on one node of a cluster, outside each campaign's
atomic step, and a backup would miss whatever that index had lost.
"""

from rollwright.stores.protocol import Listing
from rollwright.stores.redis.client import Client
from rollwright.stores.redis.commands import Request, campaign_of, on_key, record_key

KEYS_A_STEP = 2000


async def page(client: Client, after: str, limit: int) -> list[Listing]:
    ids = sorted(campaign for campaign in await _all_ids(client) if campaign > after)
    found: list[Listing] = []
    # A campaign that was deleted since the scan must not make a page look like the last.
    while ids and (room := limit - len(found)) > 0:
        some, ids = ids[:room], ids[room:]
        fields = "state", "seq", "size", "last_used"
        records = await client.all([on_key("HMGET", record_key(c), *fields) for c in some])
        found += [
            Listing(campaign, state or b"", int(seq), int(size), float(last_used))
            for campaign, (state, seq, size, last_used) in zip(some, records, strict=True)
            if seq
        ]
    return found


async def _all_ids(client: Client) -> set[str]:
    ids: set[str] = set()
    for key in await client.a_key_on_each_primary():
        cursor = None
        while cursor != b"0":
            scan = "SCAN", cursor or 0, "MATCH", record_key("*"), "COUNT", KEYS_A_STEP
            cursor, keys = await client.one(Request(key, scan))
            ids.update(map(campaign_of, keys))
    return ids
