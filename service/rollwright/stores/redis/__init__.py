"""The shared store and cache: one Redis, or a Redis Cluster (docs/stores.md)."""
