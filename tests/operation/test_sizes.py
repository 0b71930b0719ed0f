"""Requests that are too large, or are not the HTTP that the server speaks."""

import socket

import pytest

from rollwright.api.bodies import MAX_BODY
from rollwright.server.cutoffs import MAX_FRAMED_BODY, MAX_HEAD, MAX_HEADERS, MAX_PIPELINED
from rollwright.server.listening import listen
from tests.operation.tools import (
    BODY,
    MEGABYTE,
    ROLL,
    Wire,
    memory_of,
    metric,
    reading,
    request,
    rolling,
)
from tests.support.redis_server import wait_until
from tests.support.seats import Seat, ok, refused

POST = f"POST {ROLL}"
CHUNKED = request(POST, None, "Transfer-Encoding: chunked")
H2C = ("Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: AAEAAEAA")

REFUSED = {
    "a long header": (request(POST, BODY, "X: " + "x" * 10 * MAX_HEAD), 431),
    "a long URL": (request("GET /" + "x" * 10 * MAX_HEAD, None), 431),
    "many headers": (request(POST, BODY, *["X: x"] * 10 * MAX_HEADERS), 431),
    "endless blank lines": (b"\r\n" * 5 * MAX_HEAD, 431),
    "a body one byte over": (request(POST, BODY.ljust(MAX_BODY + 1)), 413),
    "a long body": (request(POST, BODY.ljust(10 * MAX_BODY)), 413),
    "a body in tiny chunks": (CHUNKED + b"1\r\n \r\n" * 10 * MAX_BODY, 413),
    "a long trailer": (CHUNKED + b"0\r\nX: " + b"x" * 10 * MAX_FRAMED_BODY, 413),
    "not HTTP": (b"Roll for initiative\r\n\r\n", 400),
    "HTTP/2": (b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", 400),
    "two lengths": (request(POST, BODY, "Content-Length: 3"), 400),
    "a broken chunk": (CHUNKED + b"zz\r\n", 400),
    "a path that is not ASCII": (request("GET /é", None), 400),
    "a tunnel": (request("CONNECT /", None), 400),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_answer_is_a_problem_document(capped, case):
    sent, status = REFUSED[case]
    with Wire(capped, sent) as wire:
        answer = wire.answer()
    problem = refused(answer, status, "malformed_request" if status == 400 else "too_large")
    assert problem["status"] == status
    assert answer.headers["access-control-allow-origin"] == "*"


def test_a_request_may_reach_each_limit_again_and_again(capped):
    body = BODY.ljust(MAX_BODY)
    fields = ["X: x"] * (MAX_HEADERS - 3)
    room = MAX_HEAD + MAX_BODY - len(request(POST, body, *fields, "Y: "))
    with Wire(capped) as wire:
        for _ in range(20):
            wire.send(request(POST, body, *fields, "Y: " + "y" * room))
            ok(wire.answer())
        wire.send(request(POST, body, *fields, "Y: " + "y" * (room + 1)))
        refused(wire.answer(), 431, "too_large")


@pytest.mark.parametrize("start", [b"GET / HTTP/1.1\r\nX: ", CHUNKED + b"fffffff\r\n"])
def test_what_follows_a_refusal_is_not_kept(capped, start):
    before = memory_of(capped)
    with Wire(capped, start) as wire:
        for _ in range(100):
            wire.send(b"x" * MEGABYTE)
        assert wire.answer().json()["code"] == "too_large"
        assert wire.file.read() == b""
        assert memory_of(capped) - before < 20 * MEGABYTE


def test_a_long_pipeline_is_answered_in_order_up_to_its_limit(capped):
    gm = Seat.of_new_campaign(capped)
    before = len(gm.log())
    with Wire(capped, rolling(gm) * 10 * MAX_PIPELINED) as wire:
        seqs = []
        while (answer := wire.answer()).is_success:
            seqs.append(answer.json()["entry"]["seq"])
        refused(answer, 503, "overloaded")
        assert wire.file.read() == b""
    assert len(seqs) > MAX_PIPELINED
    assert seqs == [entry["seq"] for entry in gm.log()[before:]]


@pytest.mark.parametrize("rubbish", [b"rubbish\r\n\r\n", CHUNKED + b"zz\r\n"])
def test_a_logged_roll_is_answered_before_the_rubbish_behind_it(capped, rubbish):
    with Wire(capped, rolling(Seat.of_new_campaign(capped)) + rubbish) as wire:
        assert ok(wire.answer())["receipt"]
        refused(wire.answer(), 400, "malformed_request")


def test_a_follower_with_a_request_behind_it_is_seen_to_leave(capped):
    with Wire(capped, reading(Seat.of_new_campaign(capped), "/events") + request()) as wire:
        wire.read_past(b": following")
        assert metric(capped, "followers") == 1
    wait_until(lambda: metric(capped, "followers") == 0, "the follower is gone", seconds=5)


@pytest.mark.parametrize("body_is_late", [False, True])
def test_an_offer_of_http_2_is_passed_over(capped, body_is_late):
    sent = request(POST, BODY, *H2C)
    cut = -len(BODY) if body_is_late else len(sent)
    with Wire(capped) as wire:
        for _ in range(2):
            wire.send(sent[:cut])
            ok(capped.http.get("/healthz"))
            wire.send(sent[cut:])
            assert ok(wire.answer())["input"]["pool"] == 5


def test_a_client_that_asks_first_is_told_to_go_on(capped):
    with Wire(capped, request(POST, BODY, "Expect: 100-continue").removesuffix(BODY)) as wire:
        assert wire.answer().status_code == 100
        wire.send(BODY)
        ok(wire.answer())


def test_accepted_sockets_send_at_once():
    with (
        listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
