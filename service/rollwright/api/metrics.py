"""Prometheus metrics. Labels come from the code, never from a request, so they are bounded."""

import os

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""The library reads this variable once, on import."""

_REGISTRY = CollectorRegistry()
_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2)

# Several workers have no `_created` series, and one worker should look the same.
disable_created_metrics()  # type: ignore[no-untyped-call]


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(f"rollwright_{name}", meaning, labels, registry=_REGISTRY)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(f"rollwright_{name}", meaning, multiprocess_mode="livesum", registry=_REGISTRY)


def _timer(name: str, meaning: str, *labels: str) -> Histogram:
    return Histogram(f"rollwright_{name}", meaning, labels, buckets=_SECONDS, registry=_REGISTRY)


REQUEST_SECONDS = _timer(
    "request_seconds", "Time until an answer is ready to send.", "route", "method", "status"
)
STORE_SECONDS = _timer("store_seconds", "Round trips to the store.", "call")
LOOP_LAG_SECONDS = _timer("loop_lag_seconds", "How late a worker gets to work that is due.")

ENTRIES = _counter("entries", "Entries made durable.")
BATCHES = _counter("batches", "Batches of one campaign's entries sent to the store.", "outcome")
STORE_FAILURES = _counter("store_failures", "Round trips that failed, in whole or part.", "call")
CACHE_LOOKUPS = _counter(
    "cache_lookups",
    "Requests for odds, advice and tables, by where the answer came from.",
    "outcome",
)
CUTOFFS = _counter("cutoffs", "Connections ended for breaking a limit or HTTP itself.", "cause")

WORKERS = _gauge("workers", "Server processes that are running.")
CONNECTIONS = _gauge("connections", "Open connections.")
FOLLOWERS = _gauge("followers", "Open event streams and subscriptions.")
COMMITS_WAITING = _gauge("commits_waiting", "Rolls and other changes that wait for the store.")
JOBS_WAITING = _gauge("jobs_waiting", "Odds, tables and verifications, queued or under way.")


def exposition() -> bytes:
    """Of all workers: where there are several, each writes to a file in a shared folder."""
    if SHARED_FOLDER not in os.environ:
        return generate_latest(_REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
