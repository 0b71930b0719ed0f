"""Redis hangs, is full or is read-only."""

from functools import partial

import pytest

from tests.support.crowd import assert_logged_once, assert_unavailable, at_once
from tests.support.redis_server import free_port
from tests.support.seats import POOL, Seat, bearer, ok
from tests.support.server import ADMIN_KEY


def writes(gm, member):
    return [
        gm.roll,
        partial(gm.say, "wod 7 diff 8"),
        partial(gm.roll, "dc-adventures/hero-point-reroll", {"die": "check"}, parent=4),
        partial(gm.post, "/reveal"),
        partial(gm.post, "/notes", subject=4, void=True),
        partial(gm.post, "/members", name="Robin", role="player"),
        partial(gm.post, f"/members/{member}/token"),
        partial(gm.send, "DELETE", f"/members/{member}"),
        partial(gm.send, "PATCH", json={"public_log": True}),
        partial(gm.http.post, "/v1/campaigns", json={"name": "Metropolis"}),
        partial(gm.http.get, "/readyz"),
    ]


def reads(gm):
    paths = "", "/members", "/entries", "/entries/1", "/export"
    return [partial(gm.get, path) for path in paths]


def assert_unlogged_rolls_go_on(http):
    assert ok(http.post(f"/v1/{POOL}", json={"pool": 5}))["entry"] is None
    assert ok(http.post(f"/v1/{POOL}/odds", json={"pool": 5}))["odds"]
    ok(http.get("/healthz"))


def test_while_redis_hangs_every_route_answers_503_in_time(redis, one, host):
    member, doomed = host.invite().member, Seat.of_new_campaign(one)
    first = ok(host.roll("dc-adventures/check", {"bonus": 5}))
    requests = [
        *writes(doomed, member),
        *reads(host),
        *[partial(host.roll, key=f"hung-{number}") for number in range(8)],
        partial(host.get, "/events"),
        partial(host.get, "/verification"),
        partial(doomed.send, "DELETE"),
        partial(one.http.get, "/v1/campaigns", headers=bearer(ADMIN_KEY)),
    ]
    redis.pause()
    *responses, _ = at_once([*requests, partial(assert_unlogged_rolls_go_on, one.http)])
    for response in responses:
        assert_unavailable(response)
    redis.resume()
    retried = [ok(host.roll(key=f"hung-{number}")) for number in range(8)]
    assert_logged_once(host, [first, *retried])


def test_a_graphql_request_of_many_rolls_waits_for_a_hung_redis_once(redis, host):
    roll = f'storytellerDicePool(input: {{pool: 1}}, roll: {{campaign: "{host.campaign}"}})'
    fields = [f"logged{number}: {roll} {{ ... on Problem {{ code }} }}" for number in range(49)]
    fields.append("unlogged: storytellerDicePool(input: {pool: 1}) { __typename }")
    request = {
        "json": {"query": f"mutation {{ {' '.join(fields)} }}"},
        "headers": bearer(host.token),
    }
    ok(host.http.post("/graphql", **request))
    redis.pause()
    response = host.http.post("/graphql", **request)
    *logged, unlogged = ok(response)["data"].values()
    assert logged == [{"code": "store_unavailable"}] * 49
    assert unlogged == {"__typename": "StorytellerDicePoolAnswer"}
    assert response.elapsed.total_seconds() < 2


@pytest.mark.parametrize(
    ("fault", "cure"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
        ("REPLICAOF 127.0.0.1 {nobody}", "REPLICAOF NO ONE"),
    ],
    ids=["full", "read-only"],
)
def test_while_redis_refuses_writes_the_log_stays_as_it_was(redis, host, fault, cure):
    member = host.invite().member
    first = ok(host.roll("dc-adventures/check", {"bonus": 5}))
    before, client = host.export(), redis.client()
    client.execute_command(*fault.format(nobody=free_port()).split())
    try:
        for response in at_once(writes(host, member)):
            assert_unavailable(response)
        for read in reads(host):
            read().raise_for_status()
        assert_unlogged_rolls_go_on(host.http)
    finally:
        client.execute_command(*cure.split())
    assert host.export() == before
    assert_logged_once(host, [first, ok(host.roll())])
