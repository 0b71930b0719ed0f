"""More followers than a worker takes."""

from contextlib import ExitStack

from rollwright.server.listening import make_room_for_connections
from tests.operation.tools import FOLLOWERS, MEGABYTE, Wire, memory_of, metric, reading
from tests.support.redis_server import wait_until
from tests.support.seats import Seat, ok, refused


def test_followers_share_a_few_redis_connections_up_to_their_limit(capped, redis):
    assert make_room_for_connections() > FOLLOWERS, "Raise the hard limit on open files."
    gm = Seat.of_new_campaign(capped)
    before = memory_of(capped)
    with ExitStack() as stack:
        wires = []
        while len(wires) < FOLLOWERS:
            wires += [stack.enter_context(Wire(capped, reading(gm, "/events"))) for _ in range(50)]
            assert all(wire.answer().is_success for wire in wires[-50:])
        with Wire(capped, reading(gm, "/events")) as one_too_many:
            assert refused(one_too_many.answer(), 503, "overloaded")["retry_after"] == 1

        seq = ok(gm.roll())["entry"]["seq"]
        for wire in wires:
            wire.read_past(b"id: %d" % seq)
        assert metric(capped, "followers") == FOLLOWERS
        assert len(redis.client().client_list()) <= 20
        assert memory_of(capped) - before < 80 * MEGABYTE
    wait_until(lambda: metric(capped, "followers") == 0, "the followers are gone")
