"""Batches to the arguments of `lua/append.lua`, and its replies to outcomes."""

import os
from collections.abc import Sequence
from typing import Any

from rollwright.errors import StoreUnavailable
from rollwright.stores.protocol import Append, Claim, Outcome, Taken, Verdict
from rollwright.stores.redis.client import Unreplicated
from rollwright.stores.redis.commands import (
    CLAIM,
    FORMAT,
    Request,
    Script,
    Word,
    log_key,
    record_key,
)
from rollwright.stores.redis.failures import explain
from rollwright.stores.timing import TURN

APPEND = Script("append")
VERDICTS = {0: Verdict.APPENDED, 1: Verdict.MOVED, 2: Verdict.BUSY}
NEWER_CAMPAIGN = "A newer release of Rollwright has changed this campaign's format."


def request_for(batches: Sequence[Append], writer: str, replicas: int) -> Request:
    # Two replicas can stage the very same entries, so only a random id tells whose landed.
    args: list[Word] = [FORMAT, writer, os.urandom(12), str(TURN), replicas]
    keys: list[str] = []
    for campaign, prev, epoch, entries, head, claims, state in batches:
        keys += record_key(campaign), log_key(campaign)
        args += len(entries), len(claims), 0 if state is None else 1
        args += prev.seq, prev.hash, epoch, head.hash, head.seq
        args += entries
        for key, claim in claims.items():
            args += CLAIM + key, f"{claim.seq} {claim.detail}"
        if state is not None:
            args.append(state)
    return APPEND(keys, *args, mark_repeat=True)


def outcomes_of(reply: Any, count: int) -> list[Outcome]:
    if isinstance(reply, StoreUnavailable):
        return [reply] * count
    if isinstance(reply, Unreplicated):
        # Only these two promise nothing about what the log holds.
        harmless = Verdict.MOVED, Verdict.BUSY
        return [o if o in harmless else reply.error for o in outcomes_of(reply.reply, count)]
    return [_outcome(answer) for answer in reply]


def claim_from(stored: bytes) -> Claim:
    seq, _, detail = stored.partition(b" ")
    return Claim(int(seq), detail.decode())


def claims_from(pairs: Sequence[Sequence[bytes]]) -> dict[str, Claim]:
    return {field.decode().removeprefix(CLAIM): claim_from(stored) for field, stored in pairs}


def _outcome(answer: Any) -> Outcome:
    if isinstance(answer, int):
        return VERDICTS.get(answer) or StoreUnavailable(NEWER_CAMPAIGN)
    return explain(answer) if isinstance(answer, Exception) else Taken(claims_from(answer))
