"""Commands, scripts, and the names of what they touch."""

from hashlib import sha1
from importlib.resources import files
from typing import NamedTuple

FORMAT = 1
FORMAT_KEY = "rollwright:format"
CLAIM = "claim:"
"""Starts the field of a claim. Claims share the record, so that both keys of a campaign always
exist: a cluster refuses a script with a missing key for as long as its slot is on the move."""

Word = bytes | str | int
Command = tuple[Word, ...]


class Request(NamedTuple):
    key: str
    """Picks the node of a cluster."""
    command: Command
    again: Command | None = None
    """What to send on every try but the first, if that differs. Any request may arrive twice."""


class Script:
    def __init__(self, name: str) -> None:
        self._source = files(__package__).joinpath("lua", f"{name}.lua").read_bytes()
        self._digest = sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, keys: list[str], *args: Word, mark_repeat: bool = False) -> Request:
        """A second try carries the source, which a node that has just started lacks.

        With `mark_repeat`, it also carries one last argument, "repeat".
        """
        words = (len(keys), *keys, *args)
        again = ("EVAL", self._source, *words, *(["repeat"] if mark_repeat else []))
        return Request(keys[0], ("EVALSHA", self._digest, *words), again)


def on_key(name: str, key: str, *args: Word) -> Request:
    return Request(key, (name, key, *args))


def record_key(campaign: str) -> str:
    return f"rollwright:{{{campaign}}}:record"


def log_key(campaign: str) -> str:
    return f"rollwright:{{{campaign}}}:log"


def campaign_of(key: bytes) -> str:
    return key[key.index(b"{") + 1 : key.rindex(b"}")].decode()
