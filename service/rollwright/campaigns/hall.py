"""What every use case starts from: the store, the gate, and a campaign as it now stands."""

import re
from typing import NamedTuple, TypeVar

from rollwright.audit.chain import Head
from rollwright.audit.terms import Role
from rollwright.campaigns.access import Caller, Gate, unauthorized
from rollwright.campaigns.batch import Change
from rollwright.campaigns.committer import Committer, NoSuchCampaign
from rollwright.campaigns.heads import Heads
from rollwright.campaigns.state import Member, State
from rollwright.errors import NotFound, Refusal, StoreUnavailable
from rollwright.stores.protocol import Store

T = TypeVar("T")

_is_campaign_id = re.compile("[0-9a-f]{32}").fullmatch


class Campaign(NamedTuple):
    """As the store held it at one instant."""

    id: str
    head: Head
    state: State


class Reader(NamedTuple):
    """Someone who may read a campaign. `member` is None for a stranger at a public log."""

    campaign: Campaign
    member: Member | None

    @property
    def sees_hidden(self) -> bool:
        return self.member is not None and self.member.role is Role.GM


class Hall:
    """Where one process's campaigns are played."""

    def __init__(self, store: Store, gate: Gate) -> None:
        self.store = store
        self.gate = gate
        self.heads = Heads(store)
        self.committer = Committer(store, self.heads)

    async def find(self, campaign: str) -> Campaign | None:
        """Always from the store, so that a revocation holds at once on every replica."""
        if not _is_campaign_id(campaign):
            return None
        (snapshot,) = await self.store.load([campaign])
        if isinstance(snapshot, StoreUnavailable):
            raise snapshot
        if snapshot.state is None:
            return None
        self.heads.saw(campaign, snapshot.head)
        return Campaign(campaign, snapshot.head, State.decode(snapshot.state))

    async def campaign(self, caller: Caller) -> Campaign:
        campaign = await self.find(caller.campaign)
        if campaign is None:
            raise self._missing(caller)
        return campaign

    async def reader(self, caller: Caller) -> Reader:
        campaign = await self.campaign(caller)
        return Reader(campaign, self.gate.reader(campaign.state, caller.token))

    async def commit(self, caller: Caller, change: Change[T]) -> T:
        """The change checks the caller's token itself, against the state that it is staged on."""
        if not _is_campaign_id(caller.campaign):
            raise self._missing(caller)
        try:
            return await self.committer.commit(caller.campaign, change)
        except NoSuchCampaign:
            raise self._missing(caller) from None

    def _missing(self, caller: Caller) -> Refusal:
        if self.gate.is_admin(caller.token):
            return NotFound("There is no campaign with that id.")
        return unauthorized(caller.token)
