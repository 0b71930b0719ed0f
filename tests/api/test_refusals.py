"""A refusal names the fault that the caller must mend first, in the caller's terms."""

import pytest

from tests.support.seats import POOL, Seat, bearer, refused


@pytest.fixture(scope="module")
def table(server):
    return Seat.of_new_campaign(server)


@pytest.mark.parametrize(
    ("method", "path"),
    [
        *(("GET", f"/{route}?token=rw_x") for route in ("entries", "export", "events")),
        *(("POST", f"/{route}") for route in ("members", "notes", "reveal")),
        ("PATCH", ""),
    ],
)
def test_a_bad_token_is_named_before_bad_input(table, method, path):
    body = {} if method == "GET" else {"json": {"token": "rw_x"}}
    for stranger in (table.holding(None), table.holding("rw_x"), Seat(table.http, "0" * 32, "x")):
        refused(stranger.send(method, path, **body), 401, "unauthorized")
    refused(table.send(method, path, **body), 422, "invalid_input")


def test_a_public_log_waives_the_token_for_reading_only(server):
    stranger = Seat.of_new_campaign(server, public_log=True).holding(None)
    refused(stranger.get("/entries", limit=0), 422, "invalid_input")
    refused(stranger.post("/members"), 401, "unauthorized")


@pytest.mark.parametrize("resumed", ["x", "-1", "9" * 30])
def test_a_bad_last_event_id_is_named_as_the_header(table, resumed):
    headers = bearer(table.token) | {"Last-Event-ID": resumed}
    response = table.http.get(f"/v1/campaigns/{table.campaign}/events", headers=headers)
    assert "Last-Event-ID" in refused(response, 422, "invalid_input")["detail"]


@pytest.mark.parametrize("colon", [b"\\u003a", b"\\u003A"])
def test_an_escaped_colon_does_not_hide_a_repeated_key(server, colon):
    body = b'{"pool": 5, "pool": 9, "roll": {"seed": "%b"}}' % colon
    response = server.http.post(f"/v1/{POOL}", content=body)
    assert "'pool' is given twice" in refused(response, 400, "malformed_request")["detail"]


def test_a_long_list_is_refused_in_plain_words(server):
    crowd = [{"name": f"Ghoul {n}", "dexterity": 2, "wits": 2} for n in range(101)]
    response = server.http.post("/v1/storyteller/initiative", json={"combatants": crowd})
    detail = refused(response, 422, "invalid_input")["detail"]
    assert detail == "combatants should have at most 100 items, not 101."
