"""The examples in the GraphQL page of the docs."""

import json
import re
from pathlib import Path

from graphql import parse, validate

from rollwright.api.graphql.schema import core_schema
from tests.support.graphql import post

PAGE = (Path(__file__).parents[3] / "docs/graphql.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_first_gets_the_answer_shown(server):
    assert post(server.http, blocks("graphql")[0]) == json.loads(blocks("json")[0])


def test_all_are_valid():
    assert [validate(core_schema(), parse(query)) for query in blocks("graphql")] == [[]] * 4
