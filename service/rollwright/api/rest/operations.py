"""A route for each operation of the catalog, its odds, the tables and chat commands."""

from collections.abc import Iterator
from functools import partial

from starlette.responses import Response

from rollwright.api import operation_shapes, shapes
from rollwright.api.call import Call
from rollwright.api.commands import ChatCommand, answer_command
from rollwright.api.endpoint import Contract, Endpoint
from rollwright.api.operation_shapes import answer_of, field_name, odds_answer_of, request_of
from rollwright.api.replies import JsonReply, tagged
from rollwright.campaigns.requests import Roll
from rollwright.errors import (
    ActionAlreadyRolled,
    Forbidden,
    IdempotencyKeyReused,
    IllegalAction,
    NotFound,
    ParentAlreadyUsed,
    StoreUnavailable,
    Unauthorized,
)
from rollwright.rules.answers import table_summary
from rollwright.rules.catalog import GAMES, TABLES
from rollwright.rules.operation import AnyLookup, AnyPlay, Operation, Play
from rollwright.rules.parsing import parse

_OF_A_PLAY = (
    *(Unauthorized, Forbidden, NotFound, ActionAlreadyRolled, ParentAlreadyUsed),
    *(IllegalAction, IdempotencyKeyReused, StoreUnavailable),
)


def endpoints() -> Iterator[Endpoint]:
    for game in GAMES:
        for operation in game.operations:
            yield from _endpoints_of(operation, tag=game.title)
    command = Contract(
        name="command",
        tag="Chat",
        summary="Answer a chat command.",
        description="Forward what a player typed, and post back `text`.",
        body=ChatCommand,
        example={"text": "wod 7 diff 8"},
        answer=operation_shapes.command_answer(),
        refusals=_OF_A_PLAY,
    )
    yield Endpoint("POST", "/v1/command", _command, command)
    tables = Contract(
        name="tables", tag="Tables", summary="List the tables.", answer=shapes.TableList
    )
    yield Endpoint("GET", "/v1/tables", _tables, tables)
    table = Contract(
        name="table",
        tag="Tables",
        summary="Get one table, with an ETag.",
        answer=shapes.Table,
        refusals=(NotFound,),
    )
    yield Endpoint("GET", "/v1/tables/{game}/{name}", _table, table)


def _endpoints_of(operation: Operation, tag: str) -> Iterator[Endpoint]:
    path = f"/v1/{operation.name}"
    contract = partial(Contract, tag=tag, example=operation.example, refusals=(IllegalAction,))
    own = partial(
        contract,
        name=field_name(operation),
        summary=operation.summary,
        body=request_of(operation),
        answer=answer_of(operation),
    )
    if not isinstance(operation, Play):
        yield Endpoint("POST", path, partial(_look_up, operation), own())
        return
    yield Endpoint("POST", path, partial(_play, operation), own(refusals=_OF_A_PLAY))
    if operation.odds:
        odds = contract(
            name=f"{field_name(operation)}Odds",
            summary=f"The exact odds of {operation.name}.",
            body=operation.input,
            answer=odds_answer_of(operation),
        )
        yield Endpoint("POST", f"{path}/odds", partial(_odds, operation), odds)


async def _play(play: AnyPlay, call: Call) -> Response:
    data = await call.json()
    options = data.pop("roll", None)
    roll = None if options is None else parse(Roll, options, at="/roll")
    key = call.header(b"idempotency-key")
    return JsonReply(
        await call.service.play(play, data, roll, token=call.token, idempotency_key=key)
    )


async def _look_up(lookup: AnyLookup, call: Call) -> Response:
    return JsonReply(await call.service.look_up(lookup, await call.json()))


async def _odds(play: AnyPlay, call: Call) -> Response:
    return JsonReply(await call.service.odds(play, await call.json()))


async def _command(call: Call) -> Response:
    chat, key = await call.body(ChatCommand), call.header(b"idempotency-key")
    return JsonReply(
        await answer_command(call.service, chat, token=call.token, idempotency_key=key)
    )


async def _tables(call: Call) -> Response:
    listing = {"tables": [table_summary(table) for table in TABLES.values()]}
    return tagged(JsonReply(listing), call.header(b"if-none-match"))


async def _table(call: Call) -> Response:
    table = await call.service.table(f"{call.path('game')}/{call.path('name')}")
    return tagged(JsonReply(table), call.header(b"if-none-match"))
