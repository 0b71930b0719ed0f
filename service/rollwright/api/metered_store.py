"""A store whose two busiest calls show in the metrics, and whose failures show in the log."""

import logging
import math
from collections import Counter
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, cast

from rollwright.api.metrics import BATCHES, ENTRIES, STORE_FAILURES, STORE_SECONDS
from rollwright.errors import StoreUnavailable
from rollwright.stores.protocol import Append, Outcome, Snapshot, Store, Taken, Verdict

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_WARNINGS = 10

_CALLS = ("load", "append")
_OUTCOMES = (*(verdict.name.lower() for verdict in Verdict), "taken", "unavailable")


def metered(store: Store) -> Store:
    return cast(Store, _Metered(store))


class _Metered:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._warned_at = -math.inf
        # Made now, so that each series starts at zero and an alert sees its first rise.
        self._seconds = {call: STORE_SECONDS.labels(call) for call in _CALLS}
        self._failures = {call: STORE_FAILURES.labels(call) for call in _CALLS}
        self._batches = {outcome: BATCHES.labels(outcome) for outcome in _OUTCOMES}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    async def load(self, campaigns: Sequence[str]) -> list[Snapshot | StoreUnavailable]:
        started = perf_counter()
        snapshots = await self._store.load(campaigns)
        self._record("load", started, snapshots)
        return snapshots

    async def append(
        self, batches: Sequence[Append], meanwhile: Callable[[], None] | None = None
    ) -> list[Outcome]:
        started = perf_counter()
        outcomes = await self._store.append(batches, meanwhile)
        self._record("append", started, outcomes)
        entries = 0
        setbacks: list[str] = []
        for batch, outcome in zip(batches, outcomes, strict=True):
            if outcome is Verdict.APPENDED:
                entries += len(batch.entries)
            else:
                setbacks.append(_name_of(outcome))
        ENTRIES.inc(entries)
        self._batches["appended"].inc(len(batches) - len(setbacks))
        if setbacks:
            for name, count in Counter(setbacks).items():
                self._batches[name].inc(count)
        return outcomes

    def _record(self, call: str, started: float, results: Sequence[object]) -> None:
        now = perf_counter()
        self._seconds[call].observe(now - started)
        for result in results:
            if isinstance(result, StoreUnavailable):
                self._failures[call].inc()
                if now - self._warned_at > _SECONDS_BETWEEN_WARNINGS:
                    self._warned_at = now
                    log.warning("The store failed: %s", result.detail)
                return


def _name_of(outcome: Outcome) -> str:
    if isinstance(outcome, Verdict):
        return outcome.name.lower()
    return "taken" if isinstance(outcome, Taken) else "unavailable"
