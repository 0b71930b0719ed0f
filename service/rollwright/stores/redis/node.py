"""One Redis server, and pipelines to it on redis-py's bare connections.

Its client classes cost more for each command than a roll does, retry writes unasked, and cannot
send a cluster's WAIT on the connection that wrote.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from hiredis import pack_command
from redis import exceptions
from redis.asyncio.connection import Connection

from rollwright.stores.redis.address import Address, Endpoint
from rollwright.stores.redis.commands import Command
from rollwright.stores.redis.failures import Unreachable

FAILURES = (exceptions.RedisError, OSError, Unreachable)


class Node:
    """A bounded pool. Whoever finds it empty waits in line."""

    def __init__(self, address: Address, endpoint: Endpoint, connections: int) -> None:
        self._address = address
        self._endpoint = endpoint
        self._free = asyncio.Semaphore(connections)
        self._idle: list[Connection] = []
        self._closed = False

    async def exchange(
        self, commands: Sequence[Command], sent: Callable[[], None] | None = None
    ) -> list[Any]:
        """A reply or a `ResponseError` for each command. The caller sets the time limit."""
        packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]  # a faulty stub
        async with self._free:
            if self._closed:
                raise Unreachable("The store is closed.")
            connection = (
                self._idle.pop() if self._idle else self._address.connection(self._endpoint)
            )
            try:
                replies = await _converse(connection, packed, len(commands), sent)
            except BaseException as error:
                # Replies may yet come, and the next user would take them for its own.
                await connection.disconnect(nowait=True)
                if isinstance(error, FAILURES):
                    await self._hang_up()  # What broke this one has likely broken them all.
                raise
            self._idle.append(connection)
            # A primary that was demoted keeps its connections, though its name has moved on.
            if self._closed or any(type(r) is exceptions.ReadOnlyError for r in replies):
                await self._hang_up()
            return replies

    async def close(self) -> None:
        self._closed = True
        await self._hang_up()

    async def _hang_up(self) -> None:
        while self._idle:
            await self._idle.pop().disconnect(nowait=True)


async def _converse(
    connection: Connection, packed: bytes, count: int, sent: Callable[[], None] | None
) -> list[Any]:
    await connection.send_packed_command(packed, check_health=False)
    if sent:
        await asyncio.sleep(0)  # uvloop holds writes back until the end of the loop's turn.
        sent()
    replies: list[Any] = []
    for _ in range(count):
        try:
            replies.append(await connection.read_response())
        except exceptions.ResponseError as error:
            replies.append(error.with_traceback(None))
    return replies
