"""Where logs are kept: one protocol, for Redis and for SQLite."""
