"""Each client takes over ten seconds to show its point, so all of them run at once."""

import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from rollwright.server.cutoffs import REQUEST_SECONDS, STALL_SECONDS
from tests.operation.tools import MEGABYTE, Wire, fill, memory_of, metric, reading, request
from tests.support.redis_server import wait_until
from tests.support.seats import Seat, ok, refused

LONGER_THAN_ANY_LIMIT = max(REQUEST_SECONDS, STALL_SECONDS) + 2.5


def trickle(server, start):
    began = time.monotonic()
    with Wire(server, start) as wire:
        while not select.select([wire.socket], [], [], 0.5)[0]:
            assert time.monotonic() - began < 2 * REQUEST_SECONDS
            wire.send(b"x")
        assert time.monotonic() - began >= REQUEST_SECONDS
        refused(wire.answer(), 408, "malformed_request")
        assert wire.file.read() == b""


def a_trickle_of_headers_is_refused(server, _):
    trickle(server, b"GET /healthz HTTP/1.1\r\nX: ")


def a_trickle_of_body_is_refused(server, _):
    trickle(server, request(body=b"x" * 1000)[:-1000])


def a_silent_client_is_dropped(server, _):
    with Wire(server) as wire:
        assert wire.file.read() == b""


def a_connection_may_rest_between_requests(server, _):
    with Wire(server, request()) as wire:
        ok(wire.answer())
        time.sleep(LONGER_THAN_ANY_LIMIT)
        wire.send(request())
        ok(wire.answer())


def a_quiet_stream_gets_keep_alives_and_stays_open(server, _):
    gm = Seat.of_new_campaign(server)
    with Wire(server, reading(gm, "/events")) as wire:
        wire.read_past(b": ping")
        time.sleep(2.5)
        seq = ok(gm.roll())["entry"]["seq"]
        wire.read_past(b"id: %d" % seq)


def a_slow_but_steady_reader_gets_the_whole_export(server, gm):
    with Wire(server, reading(gm, "/export"), window=16_384) as wire:
        until = time.monotonic() + LONGER_THAN_ANY_LIMIT
        while time.monotonic() < until:
            wire.file.read(4096)
            time.sleep(0.1)
        wire.read_past(b'"signature"')


def readers_that_stop_are_dropped(server, gm):
    before = memory_of(server)
    with ExitStack() as stack:
        paths = ["/events?after=0", "/export"] * 3
        stalled = set()
        for path in paths:
            stalled.add(wire := stack.enter_context(Wire(server, reading(gm, path), window=4096)))
            wire.read_past(b'"seq"')

        def all_are_reset():
            for wire in list(stalled):
                if wire.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                    stalled.remove(wire)
            return not stalled

        wait_until(all_are_reset, "the readers are dropped", seconds=3 * STALL_SECONDS)
    assert metric(server, "cutoffs_total", cause="slow_reader") == len(paths)
    assert memory_of(server) - before < 150 * MEGABYTE


CLIENTS = (
    a_trickle_of_headers_is_refused,
    a_trickle_of_body_is_refused,
    a_silent_client_is_dropped,
    a_connection_may_rest_between_requests,
    a_quiet_stream_gets_keep_alives_and_stays_open,
    a_slow_but_steady_reader_gets_the_whole_export,
    readers_that_stop_are_dropped,
)


@pytest.fixture(scope="module")
def outcomes(capped):
    gm = Seat.of_new_campaign(capped)
    fill(capped, gm, rolls=180)
    with ThreadPoolExecutor(len(CLIENTS)) as threads:
        return {client: threads.submit(client, capped, gm) for client in CLIENTS}


@pytest.mark.parametrize("client", CLIENTS)
def test_that(outcomes, client):
    outcomes[client].result()


@pytest.mark.usefixtures("outcomes")
def test_no_follower_is_left(capped):
    wait_until(lambda: metric(capped, "followers") == 0, "the followers are gone", seconds=5)
