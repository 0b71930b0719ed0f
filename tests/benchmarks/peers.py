"""What we measure against: a bare Starlette echo, and what a bot's author would write today."""

import os
import subprocess
import sys
from contextlib import contextmanager

import d20
import httpx
from fastapi import FastAPI
from pydantic import BaseModel
from redis.asyncio import Redis
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from tests.support.redis_server import free_port, wait_until


async def _echo(request):
    return JSONResponse(await request.json())


echo = Starlette(routes=[Route("/", _echo, methods=["POST"])])


class Pool(BaseModel):
    pool: int
    difficulty: int = 6


def peer():
    app, redis = FastAPI(), Redis.from_url(os.environ["REDIS_URL"])

    @app.post("/roll")
    async def roll(pool: Pool):
        rolled = d20.roll(f"{pool.pool}d10")
        successes = sum(die.number >= pool.difficulty for die in rolled.expr.roll.values)
        return {"successes": successes, "text": str(rolled)}

    @app.post("/logged")
    async def logged(pool: Pool):
        answer = await roll(pool)
        await redis.xadd("peer", answer)
        return answer

    return app


@contextmanager
def serving(app, redis_url):
    """The address of `echo` or `peer`, under the same uvicorn, loop and parser as the service."""
    port = free_port()
    flags = f"--port {port} --no-access-log --no-server-header --no-proxy-headers --log-level error"
    command = [sys.executable, "-m", "uvicorn", f"{__name__}:{app}", *flags.split()]
    with subprocess.Popen(command, env={**os.environ, "REDIS_URL": redis_url}) as process:
        try:
            url = f"http://127.0.0.1:{port}"
            wait_until(lambda: _answers(url), f"{app} answers")
            yield url
        finally:
            process.terminate()


def _answers(url):
    try:
        return httpx.get(url, trust_env=False)
    except httpx.TransportError:
        return None
