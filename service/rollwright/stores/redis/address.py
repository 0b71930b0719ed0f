"""A Redis URL, checked. No message quotes it, since a misplaced password could be any part."""

import re
from typing import Any
from urllib.parse import parse_qs, urlsplit

from redis.asyncio.connection import Connection, SSLConnection, parse_url
from redis.exceptions import RedisError

from rollwright.stores.protocol import CannotOpenStore

OPTIONS = ("db", "username", "password")
TLS_OPTIONS = (
    "ssl_ca_certs",
    "ssl_ca_path",
    "ssl_cert_reqs",
    "ssl_certfile",
    "ssl_check_hostname",
    "ssl_keyfile",
    "ssl_min_version",
    "ssl_password",
)
MALFORMED = (
    "The Redis URL must look like redis://[user:password@]host[:port][/database], with rediss:// "
    "for TLS, or like unix:///path. Percent-encode any / ? # or @ in a password."
)

Endpoint = tuple[str, int]


class Address:
    """Makes connections, to the URL's own node or to another with the same credentials."""

    def __init__(self, url: str, *, cluster: bool) -> None:
        self._options = _options_of(url)
        self._kind = self._options.pop("connection_class", Connection)
        self.endpoint: Endpoint = self._options.pop("host", ""), self._options.pop("port", 6379)
        self.members: set[Endpoint] = set()
        """A cluster's nodes as any client last saw them, in case the URL's own node fails."""
        if cluster and ("path" in self._options or self._options.get("db")):
            raise CannotOpenStore("A Redis Cluster needs a URL with a host, and only database 0.")
        try:
            if isinstance(trial := self.connection(self.endpoint), SSLConnection):
                trial.ssl_context.get()
        except (OSError, RedisError, ValueError):
            raise CannotOpenStore(
                "The Redis URL's ssl_ options name a file or a value that cannot be used."
            ) from None

    def connection(self, endpoint: Endpoint) -> Connection:
        """It never retries or times out by itself: only its user knows what is safe to repeat."""
        where = {} if "path" in self._options else {"host": endpoint[0], "port": endpoint[1]}
        made: Connection = self._kind(
            **self._options,
            **where,
            protocol=2,
            driver_info=None,
            socket_timeout=None,
            socket_connect_timeout=None,
        )
        return made


def _options_of(url: str) -> dict[str, Any]:
    try:
        parts = urlsplit(url)
        options: dict[str, Any] = dict(parse_url(url))
        options.get("host", "").encode("idna")  # As the resolver will.
    except ValueError:
        raise CannotOpenStore(MALFORMED) from None
    # redis-py would take a missing host for localhost, and an unreadable database for 0.
    if parts.scheme == "unix":
        located = bool(parts.path and not parts.hostname)
    else:
        located = bool(parts.hostname and re.fullmatch("/?[0-9]*", parts.path))
    if not located or parts.fragment or re.search(r"\s", parts.hostname or ""):
        raise CannotOpenStore(MALFORMED)
    allowed = OPTIONS + TLS_OPTIONS if parts.scheme == "rediss" else OPTIONS
    if not parse_qs(parts.query, keep_blank_values=True).keys() <= set(allowed):
        raise CannotOpenStore(
            f"A {parts.scheme}:// URL takes only these options: {', '.join(allowed)}."
        )
    return options
