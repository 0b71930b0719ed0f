"""The `/graphql` route. This module is all that a server loads of GraphQL until it is asked for."""

import asyncio
from importlib import import_module
from types import ModuleType
from urllib.parse import parse_qsl

from starlette.responses import Response

from rollwright.api.bodies import MAX_BODY, json_object
from rollwright.api.call import Call
from rollwright.api.endpoint import Endpoint
from rollwright.errors import MalformedRequest, TooLarge
from rollwright.rules.model import Json

_answering: ModuleType | None = None
_loading = asyncio.Lock()


async def _post(call: Call) -> Response:
    reply: Response = await (_answering or await _load()).answer(call, await call.json())
    return reply


async def _get(call: Call) -> Response:
    parameters, answering = _from_url(call.scope["query_string"]), _answering or await _load()
    # GraphiQL keeps its query in the address, so a reload must still get the page.
    wants_page = "query" not in parameters or "text/html" in (call.header(b"accept") or "")
    reply: Response = (
        answering.explorer() if wants_page else await answering.answer(call, parameters)
    )
    return reply


async def _load() -> ModuleType:
    """Importing Strawberry and building the schema is slow, so it is done late and in a thread."""
    global _answering
    async with _loading:
        _answering = await asyncio.to_thread(import_module, f"{__package__}.answering")
    return _answering


def _from_url(query_string: bytes) -> Json:
    if len(query_string) > MAX_BODY:
        raise TooLarge(f"The query string is over the limit of {MAX_BODY // 1024} KiB.")
    try:
        parameters: Json = dict(parse_qsl(query_string.decode(), errors="strict"))
    except UnicodeDecodeError:
        raise MalformedRequest("The query string is not UTF-8.") from None
    if "variables" in parameters:
        parameters["variables"] = json_object(parameters["variables"].encode())
    return parameters


ENDPOINTS = (Endpoint("POST", "/graphql", _post), Endpoint("GET", "/graphql", _get))
