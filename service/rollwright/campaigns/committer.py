"""The write path: all waiting changes, of all campaigns, in one round trip to the store.

Dice depend on the sequence number, so a change is resolved against the cached head. If the store
refuses the batch it is resolved again, and the discarded dice never leave the process.
"""

import asyncio
import contextvars
import logging
from collections.abc import Iterable
from typing import TypeVar

from rollwright.campaigns.batch import Batch, Change, Job
from rollwright.campaigns.heads import Heads, Known
from rollwright.errors import StoreUnavailable
from rollwright.stores.protocol import Outcome, Store, Taken, Verdict

log = logging.getLogger(__name__)

T = TypeVar("T")

DEADLINE = 1.8
MAX_WAITING = 4096
_MAX_BATCH = 256
_PAUSE_FOR_A_TURN = 0.002


class NoSuchCampaign(Exception):
    """The caller decides who may be told so."""


class Committer:
    def __init__(self, store: Store, heads: Heads) -> None:
        self._store = store
        self._heads = heads
        self._new: dict[str, list[Job]] = {}
        # Retried alone, so that a stream of duplicates cannot spoil the same jobs forever.
        self._retries: dict[str, list[Job]] = {}
        self._running: asyncio.Task[None] | None = None
        self.waiting = 0

    async def commit(self, campaign: str, change: Change[T]) -> T:
        """The change's answer, once its entries are durable."""
        if self.waiting >= MAX_WAITING:
            raise StoreUnavailable("Too many rolls are waiting for the store. Nothing was logged.")
        loop = asyncio.get_running_loop()
        job = Job(change, loop.create_future())
        self._new.setdefault(campaign, []).append(job)
        if self._running is None:
            # It serves every request, so it must not inherit the first one's context.
            self._running = loop.create_task(self._run(), context=contextvars.Context())
        deadline = loop.call_later(DEADLINE, _give_up, job)
        self.waiting += 1
        try:
            answer: T = await job.answer
            return answer
        finally:
            self.waiting -= 1
            deadline.cancel()

    async def drain(self) -> None:
        if self._running:
            await self._running

    async def _run(self) -> None:
        while self._new or self._retries:
            work = self._take_work()
            try:
                await self._round(work)
            except Exception as error:
                log.exception("A round of commits failed")
                for jobs in work.values():
                    _fail(jobs, error)
        self._running = None

    def _take_work(self) -> dict[str, list[Job]]:
        work, self._retries = self._retries, {}
        for campaign in [campaign for campaign in self._new if campaign not in work]:
            jobs = self._new.pop(campaign)
            work[campaign] = jobs[:_MAX_BATCH]
            if len(jobs) > _MAX_BATCH:
                self._new[campaign] = jobs[_MAX_BATCH:]
        return work

    async def _round(self, work: dict[str, list[Job]]) -> None:
        batches = await self._stage(work)
        if not batches:
            return

        def finish_answers() -> None:
            for batch in batches:
                batch.finish_answers()

        outcomes = await self._store.append([b.draft.batch() for b in batches], finish_answers)
        for batch, outcome in zip(batches, outcomes, strict=True):
            self._conclude(batch, outcome)
        if all(outcome is Verdict.BUSY for outcome in outcomes):
            await asyncio.sleep(_PAUSE_FOR_A_TURN)

    async def _stage(self, work: dict[str, list[Job]]) -> list[Batch]:
        cached = {campaign: self._heads.cached(campaign) for campaign in work}
        unknown = [campaign for campaign, known in cached.items() if known is None]
        fresh = await self._heads.reload(unknown) if unknown else {}
        batches = []
        for campaign, jobs in work.items():
            known = cached[campaign] or fresh[campaign]
            if not isinstance(known, Known):
                _fail(jobs, known or NoSuchCampaign())
                continue
            batch = Batch(campaign, known, [job for job in jobs if not job.answer.done()])
            if batch.has_entries:
                batches.append(batch)
            elif campaign in fresh:
                batch.deliver()
            else:
                # Never refuse on cached state: another replica may have just added the member.
                known.outdated = True
                self._retry(batch)
        return batches

    def _conclude(self, batch: Batch, outcome: Outcome) -> None:
        known = batch.known
        if outcome is Verdict.APPENDED:
            known.head, known.state, known.lost_entries = batch.draft.head, batch.draft.state, False
            batch.deliver()
        elif isinstance(outcome, Taken):
            for job in batch.jobs:
                job.taken = {**job.taken, **outcome.claims} if job.taken else outcome.claims
            self._retry(batch)
        elif isinstance(outcome, StoreUnavailable):
            known.outdated = True
            _fail(batch.jobs, outcome)
        else:
            known.outdated = True
            self._retry(batch)

    def _retry(self, batch: Batch) -> None:
        if batch.jobs:
            self._retries[batch.draft.campaign] = batch.jobs


def _fail(jobs: Iterable[Job], error: BaseException) -> None:
    for job in jobs:
        job.settle(error)


def _give_up(job: Job) -> None:
    job.settle(StoreUnavailable("The store did not answer in time."))
