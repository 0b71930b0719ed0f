"""The examples in the GraphQL page of the docs."""

import json

from graphql import parse, validate

from rollwright.api.graphql.schema import core_schema
from tests.support.graphql import post
from tests.support.project import blocks

PAGE = "docs/graphql.md"


def test_the_first_gets_the_answer_shown(server):
    assert post(server.http, blocks(PAGE, "graphql")[0]) == json.loads(blocks(PAGE, "json")[0])


def test_all_are_valid():
    assert [validate(core_schema(), parse(query)) for query in blocks(PAGE, "graphql")] == [[]] * 4
