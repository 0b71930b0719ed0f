from itertools import islice

from rollwright.api.graphql.limits import MAX_ALIASES
from tests.support.graphql import events, following
from tests.support.seats import Seat, bearer, ok, refused

EVENTS = {"Accept": "text/event-stream"}
FOLLOW = """subscription ($id: String!) {
  events(campaign: $id, after: 1) { ... on WordedEntry { %s } ... on Problem { code } } }"""


def seqs(entries, count):
    return [entry["seq"] for entry in islice(entries, count)]


def test_a_roll_on_one_replica_reaches_a_follower_on_another(replicas):
    gm = Seat.of_new_campaign(replicas[1])
    player = gm.invite().at(replicas[0])
    with following(player) as entries:
        rolled, hidden = ok(gm.roll()), ok(gm.roll(hidden=True))
        seen, unseen = islice(entries, 2)
    assert (seen["body"]["dice"], seen["text"]) == (rolled["dice"], rolled["text"])
    assert unseen == {**hidden["entry"], "body": None, "text": None}


def test_it_resumes_with_no_gap_or_repeat(gm):
    for _ in range(3):
        ok(gm.roll())
    with following(gm, after=3) as entries:
        ok(gm.roll())
        assert seqs(entries, 3) == [4, 5, 6]
    with following(gm, after=0, headers={"Last-Event-ID": "4"}) as entries:
        assert seqs(entries, 2) == [5, 6]


def test_it_completes_when_its_token_is_revoked(gm):
    player = gm.invite()
    with following(player) as entries:
        ok(gm.send("DELETE", f"/members/{player.member}"))
        assert list(entries) == []


def test_a_refusal_is_its_only_event(gm):
    with following(gm.holding("made-up")) as entries:
        assert [problem["code"] for problem in entries] == ["unauthorized"]
    with following(gm, after=99) as entries:
        assert [problem["code"] for problem in entries] == ["invalid_input"]


def test_each_event_has_its_seq_as_its_id(gm):
    body = {"query": FOLLOW % "seq", "variables": {"id": gm.campaign}}
    with gm.http.stream("POST", "/graphql", json=body, headers=EVENTS | bearer(gm.token)) as stream:
        lines = list(islice(stream.iter_lines(), 2, 5))
    assert lines == ["id: 2", "event: next", 'data: {"data":{"events":{"seq":2}}}']


def test_an_event_that_is_too_large_ends_the_stream(gm):
    ok(gm.roll(fields={"pool": 100}))
    dice = " ".join(f"d{n}: dice {{ face }}" for n in range(MAX_ALIASES))
    query = FOLLOW % f"body {{ ... on RollBody {{ {dice} }} }}"
    body = {"query": query, "variables": {"id": gm.campaign}}
    reply = gm.http.post("/graphql", json=body, headers=EVENTS | bearer(gm.token))
    assert list(events(reply.iter_lines()))[-1] == {"data": {"events": {"code": "too_large"}}}


def test_it_needs_an_event_stream(gm):
    body = {"query": FOLLOW % "seq", "variables": {"id": gm.campaign}}
    problem = refused(gm.http.post("/graphql", json=body), 400, "malformed_request")
    assert "text/event-stream" in problem["detail"]


def test_a_client_of_events_can_send_anything_else_too(server):
    def sent(query):
        return list(
            events(server.http.post("/graphql", json={"query": query}, headers=EVENTS).iter_lines())
        )

    assert sent("{ __typename }") == [{"data": {"__typename": "Query"}}]
    assert [list(response) for response in sent("subscription { nothing }")] == [["errors"]]
    assert sent('subscription { events(campaign: "x") @skip(if: true) { __typename } }')[0][
        "errors"
    ]
