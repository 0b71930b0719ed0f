import pytest

from rollwright.api.graphql import limits
from tests.support.graphql import post
from tests.support.seats import ok, refused

ROLL = 'diceRoll(input: {expression: "%s"}, roll: {campaign: $id})'
CODE = "... on Problem { code }"


def aliased(field, count, prefix="a"):
    return " ".join(f"{prefix}{number}: {field}" for number in range(count))


def as_gm(gm, kind, fields, fragments=""):
    query = f"{kind} ($id: String!) {{ {fields} }} {fragments}"
    return post(gm.http, query, {"id": gm.campaign}, token=gm.token)


def codes(response):
    return [answer.get("code") for answer in response["data"].values()]


def fanned_out(levels):
    doubling = (f"fragment F{n} on TableList {{ ...F{n + 1} ...F{n + 1} }}" for n in range(levels))
    last = f"fragment F{levels} on TableList {{ __typename }}"
    return f"{{ tables {{ ...F0 }} }} {' '.join(doubling)} {last}"


def chained(levels):
    links = " ".join(f"fragment F{n} on Query {{ ...F{n + 1} }}" for n in range(levels))
    return f"{{ ...F0 }} {links} fragment F{levels} on Query {{ __typename }}"


def test_fifty_operations_run_in_order_and_one_more_runs_none(gm):
    roll = f"{ROLL % 'd6'} {{ ... on DiceRollAnswer {{ receipt {{ seq }} }} }}"
    fragment = f"fragment Half on Mutation {{ {aliased(roll, 25, 'b')} }}"
    too_many = as_gm(gm, "mutation", f"{aliased(roll, 26)} ...Half", fragment)
    assert too_many["errors"][0]["extensions"] == {"code": "too_large"}
    assert "50 operations" in too_many["errors"][0]["message"]
    answers = as_gm(gm, "mutation", f"{aliased(roll, 25)} ...Half", fragment)["data"].values()
    assert [answer["receipt"]["seq"] for answer in answers] == list(range(3, 53))


TOO_MUCH = {
    "1,000 aliases": f"{{ tables {{ {aliased('__typename', limits.MAX_ALIASES + 1)} }} }}",
    "20 levels": '{ __type(name: "Query") {' + "ofType {" * 19 + "name" + "}" * 21,
    "10000 tokens": "{" + "a " * limits.MAX_TOKENS + "}",
    "10,000 fields": fanned_out(60),
    "nested too deeply": chained(1100),
    "within itself": "{ ...F } fragment F on Query { ...F }",
    "introspection depth": "{ __schema { types {" + "fields { type {" * 4 + "name" + "}" * 11,
}


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_a_query_past_a_limit_is_not_run(server, cause):
    response = post(server.http, TOO_MUCH[cause])
    assert "data" not in response
    assert cause in response["errors"][0]["message"]


def test_the_body_has_the_limits_of_rest(server):
    large = {"query": "{ __typename }" + " " * 2**16}
    refused(server.http.post("/graphql", json=large), 413, "too_large")
    deep = '{"query": "{ __typename }", "variables": {"a": ' + "[" * 16 + "]" * 16 + "}}"
    refused(server.http.post("/graphql", content=deep), 400, "malformed_request")


def test_a_request_reads_only_so_many_entries(gm):
    as_gm(gm, "mutation", aliased(f"{ROLL % 'd6'} {{ __typename }}", 48))
    pages = as_gm(gm, "query", aliased(f"entries(campaign: $id) {{ {CODE} }}", 50))
    assert codes(pages) == [None] * 40 + ["too_large"] * 10


def test_aliases_cannot_multiply_a_long_text(gm):
    ok(gm.roll("dice/roll", {"expression": "1000d6"}))
    many = f"export(campaign: $id) {{ {CODE} ... on ExportPiece {{ {aliased('text', 990)} }} }}"
    response = as_gm(gm, "query", f"first: tables {{ {CODE} }} {many} tables {{ {CODE} }}")
    assert codes(response) == [None, "too_large", "too_large"]


def test_a_roll_whose_answer_is_too_large_is_not_said_to_be_refused(gm):
    roll = ROLL % "1000d6"
    many = f"... on DiceRollAnswer {{ {aliased('dice { face }', 500)} }}"
    response = as_gm(gm, "mutation", f"first: {roll} {{ {CODE} {many} }} {roll} {{ {CODE} }}")
    assert codes(response) == ["overloaded", "too_large"]
    assert len(gm.log()) == 3
