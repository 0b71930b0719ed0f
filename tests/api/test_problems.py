import codecs

import pytest

from tests.support.seats import POOL, ok, refused

ROUTE = f"/v1/{POOL}"


@pytest.mark.parametrize(
    ("body", "status", "code", "says"),
    [
        (b"", 400, "malformed_request", "empty"),
        (b'{"pool": 5,}', 400, "malformed_request", "line 1, column"),
        (b'{"pool": NaN}', 400, "malformed_request", "not JSON"),
        (b'{"pool": 5, "pool": 9}', 400, "malformed_request", "'pool' is given twice"),
        (b'{"pool": 5, "roll": {"seed": "\\ud800"}}', 400, "malformed_request", "surrogate"),
        (b'{"pool": 5, "roll": {"seed": "caf\xe9"}}', 400, "malformed_request", "not UTF-8"),
        ('{"pool": 5}'.encode("utf-16"), 400, "malformed_request", "UTF-16"),
        (b'{"pool":' + b"[" * 16 + b"]" * 16 + b"}", 400, "malformed_request", "limit of 16"),
        (b"[" * 30_000 + b"]" * 30_000, 400, "malformed_request", "JSON"),
        (b'{"pool": 5}' + b" " * 65_536, 413, "too_large", "64 KiB"),
        (b"[5]", 422, "invalid_input", "JSON object"),
        (b"{}", 422, "invalid_input", "pool is required"),
        (b'{"pool": "5"}', 422, "invalid_input", "pool should be a valid integer"),
        (b'{"pool": true}', 422, "invalid_input", "pool should be a valid integer"),
        (b'{"pool": 5.5}', 422, "invalid_input", "pool should be a valid integer"),
        (b'{"pool": 1' + b"0" * 40 + b"}", 422, "invalid_input", "pool should"),
        (b'{"pool": 101}', 422, "invalid_input", "100"),
        (b'{"pool": 5, "dificulty": 8}', 422, "invalid_input", "Did you mean difficulty?"),
        (b'{"pool": 5, "roll": {"sead": "x"}}', 422, "invalid_input", "Did you mean seed?"),
        (b'{"pool": 5, "house_rules": {"ruleset": "V20"}}', 422, "invalid_input", "mean v20?"),
    ],
    ids=lambda value: value[:30] if isinstance(value, bytes) else None,
)
def test_a_bad_body_gets_a_problem_that_names_the_cause(server, body, status, code, says):
    response = server.http.post(ROUTE, content=body)
    assert says in refused(response, status, code)["detail"]
    assert response.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize(
    "body",
    [
        codecs.BOM_UTF8 + b'{"pool": 5}',
        b'{\r\n\t"pool": 5.0\r\n}\r\n',
        b'{"pool": 5, "roll": null}',
        b'{"pool": 5, "roll": {"seed": "\\u003a [[[[[[[[[[[[[[[[[["}}',
    ],
)
def test_bodies_are_taken_as_people_send_them(server, body):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert ok(server.http.post(ROUTE, content=body, headers=form))["input"]["pool"] == 5


def test_a_list_of_bad_items_is_not_also_called_too_short(server):
    response = server.http.post("/v1/storyteller/split-actions", json={"pools": ["five"]})
    errors = refused(response, 422, "invalid_input")["errors"]
    assert [error["pointer"] for error in errors] == ["/pools/0"]


def test_a_misspelled_route_gets_the_nearest_one(server):
    problem = refused(server.http.post("/v1/storyteller/dice_pool", json={}), 404, "not_found")
    assert f"Did you mean {ROUTE}?" in problem["detail"]


def test_a_wrong_method_lists_the_right_ones(server):
    response = server.http.put(f"/v1/campaigns/{'0' * 32}")
    refused(response, 405, "method_not_allowed")
    assert set(response.headers["allow"].split(", ")) >= {"GET", "PATCH", "DELETE"}


def test_a_preflight_lets_any_page_send_a_token_and_a_key(server):
    response = server.http.options(ROUTE, headers={"Origin": "https://tabletop.example"})
    assert response.status_code == 204
    assert response.headers["access-control-allow-origin"] == "*"
    allowed = response.headers["access-control-allow-headers"].split(", ")
    assert {"Authorization", "Idempotency-Key"} <= set(allowed)
