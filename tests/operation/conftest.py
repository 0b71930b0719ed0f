import pytest

from tests.operation.tools import FOLLOWERS, complaints, starting_with
from tests.support.redis_server import RedisServer
from tests.support.server import Server

CAPS = f"""
import sys
from resource import *
setrlimit(RLIMIT_DATA, (2**29, 2**29))
setrlimit(RLIMIT_NOFILE, (256, getrlimit(RLIMIT_NOFILE)[1]))
if "serve" in sys.orig_argv:
    from rollwright.api import following
    following.MAX_FOLLOWERS = {FOLLOWERS}
"""


@pytest.fixture(scope="session")
def redis():
    with RedisServer() as running:
        yield running


@pytest.fixture(scope="session")
def capped(redis, tmp_path_factory):
    """It has 512 MiB, starts with few open files, and must take all it is sent in silence."""
    env = starting_with(CAPS, tmp_path_factory.mktemp("caps"))
    with Server(redis_url=redis.url, env=env) as server:
        yield server
        assert complaints(server) == []
