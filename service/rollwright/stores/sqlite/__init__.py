"""The embedded store: one SQLite file, which needs no server (docs/stores.md)."""
