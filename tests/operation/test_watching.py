"""Logs and metrics, on a Redis that has TLS, a password and lossy settings."""

import json
import logging
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from rollwright.api.logs import JsonLines
from tests.operation.tools import ROLL, Wire, complaints, log_of, metric, request, samples
from tests.support.redis_server import RedisServer, free_port, wait_until
from tests.support.seats import Seat, bearer, ok, refused
from tests.support.server import ADMIN_KEY, Server

PASSWORD = "correct-horse-battery"


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext"
    files = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *files], check=True, capture_output=True)
    tls = {"tls_port": port, "tls_cert_file": certificate, "tls_key_file": key}
    url = f"rediss://:{PASSWORD}@127.0.0.1:{port}?ssl_ca_certs={certificate}"
    env = {"ROLLWRIGHT_RATE_LIMT": "5", "PROMETHEUS_MULTIPROC_DIR": str(folder / "gone")}
    with (
        RedisServer(**tls, tls_auth_clients="no", requirepass=PASSWORD, appendfsync="no") as redis,
        Server(redis_url=url, access_log=True, env=env) as server,
    ):
        yield redis, server


@pytest.fixture
def watched(pair):
    return pair[1]


def test_a_lossy_redis_is_named_at_the_start_and_by_readyz(watched):
    (warning,) = ok(watched.http.get("/readyz"))["warnings"]
    assert "appendfsync no" in warning
    assert warning in [line["message"] for line in complaints(watched)]


def test_a_misspelled_variable_is_named(watched):
    assert "Did you mean ROLLWRIGHT_RATE_LIMIT?" in watched.output


@pytest.mark.parametrize(("given", "kept"), [("turn-7", True), ('"} {"level":', False)])
def test_an_answer_and_its_log_line_share_an_id(watched, given, kept):
    answer = watched.http.post(ROLL, json={"pool": 1}, headers={"X-Request-Id": given})
    assert (answer.headers["x-request-id"] == given) is kept
    (line,) = [li for li in log_of(watched) if li["request_id"] == answer.headers["x-request-id"]]
    assert (line["route"], line["status"], line["client"]) == (ROLL, 200, "127.0.0.1")


def test_no_request_adds_a_label_of_its_own(watched):
    def wander(numbers):
        for number in numbers:
            watched.http.get(f"/nowhere/{number}")
            watched.http.get(f"/v1/campaigns/{number:032x}/entries/{number}")
            watched.http.request(["PURGE", "LINK", "COPY"][number % 3], ROLL)
        return len(samples(watched))

    samples(watched)
    assert wander(range(1)) == wander(range(1, 20))


def test_a_store_that_hangs_shows_in_the_metrics_and_the_log(pair):
    redis, server = pair
    gm = Seat.of_new_campaign(server)
    entries = metric(server, "entries_total")
    ok(gm.roll())
    assert metric(server, "entries_total") == entries + 1
    redis.pause()
    try:
        with ThreadPoolExecutor() as threads:
            rolled = threads.submit(gm.roll)
            wait_until(lambda: metric(server, "commits_waiting") == 1, "the roll waits", seconds=3)
        refused(rolled.result(), 503, "store_unavailable")
    finally:
        redis.resume()
    assert metric(server, "batches_total", outcome="unavailable") == 1
    assert metric(server, "store_failures_total", call="append") == 1
    assert "The store failed: Redis did not answer" in server.output


def test_no_secret_reaches_a_log_an_error_or_a_metric(pair):
    redis, server = pair
    gm = Seat.of_new_campaign(server)
    ok(gm.roll(hidden=True))
    client = redis.client()
    (record,) = client.scan_iter(f"*{gm.campaign}*", _type="hash")
    state = client.hget(record, "state")
    stored = re.findall("[0-9a-f]{64}", state.decode())
    assert len(stored) >= 3  # Two seeds and the signing key, at the least.

    errors = [
        server.http.get(f"/{gm.token}?key={ADMIN_KEY}", headers=bearer(gm.token)),
        server.http.get("/v1/campaigns", headers=bearer(gm.token)),
        gm.holding(ADMIN_KEY).roll(),
    ]
    with Wire(server, request("GET /", None, f"Authorization Bearer {gm.token}")) as wire:
        errors.append(wire.answer())
    client.hset(record, mapping={"state": state[:-1], "seq": 99})
    errors.append(gm.get())
    client.config_set("requirepass", "another")
    client.client_kill_filter(skipme=True)
    errors.append(server.http.get("/readyz"))
    client.config_set("requirepass", PASSWORD)

    assert [error.status_code for error in errors] == [404, 401, 403, 400, 500, 503]
    (failure,) = [line for line in log_of(server) if "exception" in line]
    assert failure["request_id"] in errors[4].json()["detail"]
    seen = "".join([server.output, server.http.get("/metrics").text, *(e.text for e in errors)])
    for secret in (gm.token, ADMIN_KEY, PASSWORD, *stored):
        assert secret[:12] not in seen
        assert secret[-12:] not in seen


def test_a_logged_exception_says_what_and_where_but_quotes_nothing():
    with pytest.raises(KeyError) as raised:
        {}[PASSWORD]
    group = ExceptionGroup(PASSWORD, [raised.value])
    said = f"Task exception was never retrieved\nfuture: <Task exception={raised.value!r}>"
    record = logging.LogRecord("asyncio", logging.ERROR, "", 0, said, (), (None, group, None))
    line = JsonLines().format(record)
    assert PASSWORD not in line
    assert re.search(r"test_watching\.py.*KeyError", json.loads(line)["exception"], re.DOTALL)
