"""One campaign's waiting changes, staged together and answered together."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from rollwright.campaigns.draft import Draft
from rollwright.campaigns.heads import Known
from rollwright.campaigns.seeds import retire_both
from rollwright.stores.protocol import Claim

T = TypeVar("T")

Change: TypeAlias = Callable[[Draft], Callable[[], T]]
"""Stages its entries, and may be asked to do so again on a newer head.

It returns what builds its answer: signing and wording wait until the store is busy syncing.
"""


@dataclass(slots=True)
class Job:
    change: Change[Any]
    answer: asyncio.Future[Any]
    taken: Mapping[str, Claim] | None = None
    """Claims that stood in the way of this job's last batch."""

    def settle(self, outcome: object) -> None:
        if self.answer.done():  # The caller hung up, or ran out of time.
            return
        if isinstance(outcome, BaseException):
            self.answer.set_exception(outcome)
        else:
            self.answer.set_result(outcome)


class Batch:
    """Refusals wait for the store like answers do: they too may rest on an old or unsaved state."""

    def __init__(self, campaign: str, known: Known, jobs: list[Job]) -> None:
        self.known = known
        self.jobs = jobs
        self.draft = Draft(campaign, known.head, known.state, known.epoch)
        self._outcomes: list[object] = [None] * len(jobs)
        self._unfinished: list[tuple[int, Callable[[], object]]] = []
        if reason := known.reason_to_retire_seeds():
            retire_both(self.draft, reason)
        for place, job in enumerate(jobs):
            if job.taken:
                self.draft.taken.update(job.taken)
            try:
                self._unfinished.append((place, job.change(self.draft)))
            except Exception as error:
                self._outcomes[place] = error
        self.has_entries = bool(self._unfinished)

    def finish_answers(self) -> None:
        while self._unfinished:
            place, finish = self._unfinished.pop()
            try:
                self._outcomes[place] = finish()
            except Exception as error:
                self._outcomes[place] = error

    def deliver(self) -> None:
        self.finish_answers()
        for job, outcome in zip(self.jobs, self._outcomes, strict=True):
            job.settle(outcome)
