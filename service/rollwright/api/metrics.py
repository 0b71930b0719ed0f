"""Prometheus metrics. Labels come from the code, never from a request, so they are bounded."""

import os

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_REGISTRY = CollectorRegistry()

REQUEST_SECONDS = Histogram(
    "rollwright_request_seconds",
    "Time until an answer is ready to send.",
    ["route", "method", "status"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2),
    registry=_REGISTRY,
)
CACHE_LOOKUPS = Counter(
    "rollwright_cache_lookups",
    "Requests for odds, advice and tables, by where the answer came from.",
    ["outcome"],
    registry=_REGISTRY,
)
FOLLOWERS = Gauge(
    "rollwright_followers",
    "Open event streams and subscriptions.",
    multiprocess_mode="livesum",
    registry=_REGISTRY,
)


def exposition() -> bytes:
    """Of all workers: where there are several, each writes to a file in a shared folder."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
