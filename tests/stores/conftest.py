import pytest

from rollwright.stores.opening import open_store
from tests.support.redis_cluster import RedisCluster
from tests.support.redis_server import RedisServer


@pytest.fixture
async def opened(tmp_path):
    """Opens a store and its cache, to be closed after the test. Without a URL it is SQLite."""
    stores = []

    async def open_one(url=None, *, cluster=False, replicas=0, folder=tmp_path):
        store, cache = await open_store(
            redis_url=url, redis_cluster=cluster, wait_replicas=replicas, data_dir=folder
        )
        stores.append(store)
        return store, cache

    yield open_one
    for store in stores:
        await store.close()


@pytest.fixture
def server():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def cluster():
    with RedisCluster() as cluster:
        yield cluster
