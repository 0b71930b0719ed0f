"""A real Redis Cluster on loopback: three primaries, each with its replicas."""

from contextlib import ExitStack

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.support.redis_server import RedisServer, free_port, wait_until

PRIMARIES = 3
QUICK = {"cluster_node_timeout": 1000, "repl_diskless_sync_delay": 0, "repl_ping_replica_period": 1}


def slot_of(campaign):
    return key_slot(campaign.encode())


def ask(server, *words):
    """The reply as Redis gave it, as text."""
    with server.client(decode_responses=True) as client:
        client.response_callbacks.clear()
        return client.execute_command(*words)


class RedisCluster:
    """Starts on entering `with`. `servers` are `RedisServer`s, and keywords are their settings."""

    def __init__(self, *, replicas=1, **config):
        self._replicas = replicas
        self._config = QUICK | config
        self._cleanup = ExitStack()
        self.servers = []

    @property
    def url(self):
        return self.servers[0].url

    @property
    def running(self):
        return [server for server in self.servers if server.process.poll() is None]

    def primaries(self):
        return [server for server in self.running if ask(server, "ROLE")[0] == "master"]

    def primary_of(self, campaign):
        slot = slot_of(campaign)
        ranges = ask(self.running[0], "CLUSTER", "SLOTS")
        [port] = [node[1] for first, last, node, *_ in ranges if first <= slot <= last]
        return next(server for server in self.servers if server.port == port)

    def replicas_of(self, primary):
        follows = ["slave", "127.0.0.1", primary.port]
        return [server for server in self.running if ask(server, "ROLE")[:3] == follows]

    def wait_until_whole(self):
        """Every node is up and knows every replica, and every replica could take over."""

        def is_whole(server):
            ranges = ask(server, "CLUSTER", "SLOTS")
            role = ask(server, "ROLE")
            return (
                "cluster_state:ok" in ask(server, "CLUSTER", "INFO")
                and all(len(nodes) == 1 + self._replicas for _, _, *nodes in ranges)
                and (role[0] == "master" or role[3] == "connected")
            )

        wait_until(lambda: all(map(is_whole, self.servers)), "the cluster is whole", seconds=60)

    def begin_move(self, campaign, source, target):
        """Move the campaign's keys, and leave their slot in transit."""
        slot = slot_of(campaign)
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", ask(source, "CLUSTER", "MYID"))
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", ask(target, "CLUSTER", "MYID"))
        keys = ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 1000)
        ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 5000, "KEYS", *keys)

    def finish_move(self, campaign, source, target):
        owner = ask(target, "CLUSTER", "MYID")
        for server in (target, source):
            ask(server, "CLUSTER", "SETSLOT", slot_of(campaign), "NODE", owner)

    def _form(self):
        for _ in range(PRIMARIES * (1 + self._replicas)):
            # The default bus port, 10,000 higher, may be taken or past the last port.
            server = RedisServer(cluster_enabled="yes", cluster_port=free_port(), **self._config)
            self.servers.append(self._cleanup.enter_context(server))
        primaries = self.servers[:PRIMARIES]
        for i, server in enumerate(primaries):
            first, end = (REDIS_CLUSTER_HASH_SLOTS * n // PRIMARIES for n in (i, i + 1))
            ask(server, "CLUSTER", "ADDSLOTSRANGE", first, end - 1)
        for i, server in enumerate(self.servers):
            ask(server, "CLUSTER", "SET-CONFIG-EPOCH", i + 1)
        for i, server in enumerate(self.servers):
            for other in self.servers[:i]:
                ask(
                    server, "CLUSTER", "MEET", "127.0.0.1", other.port, other.config["cluster_port"]
                )
        for i, replica in enumerate(self.servers[PRIMARIES:]):
            self._follow(replica, ask(primaries[i % PRIMARIES], "CLUSTER", "MYID"))
        self.wait_until_whole()

    def _follow(self, replica, primary_id):
        wait_until(lambda: primary_id in ask(replica, "CLUSTER", "NODES"), "the nodes have met")
        ask(replica, "CLUSTER", "REPLICATE", primary_id)

    def __enter__(self):
        try:
            self._form()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *_):
        self._cleanup.close()
