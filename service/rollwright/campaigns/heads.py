"""What this worker knows of each campaign, and whether the store has since lost any of it."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass

import orjson
from cachetools import FIFOCache

from rollwright.audit.chain import Head, head_at
from rollwright.audit.seeds import Reason
from rollwright.campaigns.state import State
from rollwright.errors import StoreUnavailable
from rollwright.stores.protocol import Snapshot, Store

log = logging.getLogger(__name__)

_CAMPAIGNS_REMEMBERED = 12_000


@dataclass(slots=True)
class Known:
    head: Head
    state: State
    epoch: str
    lost_entries: bool = False
    outdated: bool = False

    def reason_to_retire_seeds(self) -> Reason | None:
        if self.lost_entries:
            return Reason.DATA_LOSS
        return Reason.RESTART if self.epoch != self.state.epoch else None


class Heads:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: FIFOCache[str, Known] = FIFOCache(_CAMPAIGNS_REMEMBERED)
        self._glimpsed: FIFOCache[str, Head] = FIFOCache(_CAMPAIGNS_REMEMBERED)

    def cached(self, campaign: str) -> Known | None:
        """Good enough to stage on, since the store refuses a batch made on an old head."""
        known = self._known.get(campaign)
        return None if known is None or known.outdated else known

    def saw(self, campaign: str, head: Head) -> None:
        """A reader was shown this head, so its dice are no secret even if the store forgets it."""
        known, glimpsed = self._known.get(campaign), self._glimpsed.get(campaign)
        if head.seq > max(known.head.seq if known else 0, glimpsed.seq if glimpsed else 0):
            self._glimpsed[campaign] = head
            if known:
                known.outdated = True

    def forget(self, campaign: str) -> None:
        self._known.pop(campaign, None)
        self._glimpsed.pop(campaign, None)

    async def reload(self, campaigns: Sequence[str]) -> dict[str, Known | BaseException | None]:
        """None stands for a campaign that does not exist."""
        # Only a head seen before the load must be in what the load finds.
        seen = [self._seen(campaign) for campaign in campaigns]
        snapshots = await self._store.load(campaigns)
        learning = map(self._learn, campaigns, snapshots, seen)
        learned = await asyncio.gather(*learning, return_exceptions=True)
        return dict(zip(campaigns, learned, strict=True))

    def _seen(self, campaign: str) -> set[Head]:
        known = self._known.get(campaign)
        return {head for head in (known and known.head, self._glimpsed.get(campaign)) if head}

    async def _learn(
        self, campaign: str, snapshot: Snapshot | StoreUnavailable, seen: set[Head]
    ) -> Known | None:
        if isinstance(snapshot, StoreUnavailable):
            raise snapshot
        if snapshot.state is None:
            self.forget(campaign)
            return None
        before = self._known.get(campaign)
        known = Known(snapshot.head, State.decode(snapshot.state), snapshot.epoch)
        known.lost_entries = before is not None and before.lost_entries
        for head in seen:
            if not await self._still_holds(campaign, snapshot.head, head):
                log.warning("Campaign %s no longer holds entry %d as it was.", campaign, head.seq)
                known.lost_entries = True
        if self._glimpsed.get(campaign) in seen:
            del self._glimpsed[campaign]
        self._known[campaign] = known
        return known

    async def _still_holds(self, campaign: str, current: Head, seen: Head) -> bool:
        if seen.seq >= current.seq:
            return seen == current
        found = await self._store.entries(campaign, seen.seq, seen.seq)
        return bool(found) and head_at(campaign, orjson.loads(found[0])) == seen
