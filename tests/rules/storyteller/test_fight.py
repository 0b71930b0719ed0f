from pathlib import Path

import pytest

from rollwright.rules.storyteller import GAME
from tests.rules.storyteller.fight import fight
from tests.support.direct import ask

PAGE = (Path(__file__).parents[3] / "docs" / "storyteller.md").read_text(encoding="utf-8")
NAMES = [each.name.partition("/")[2] for each in (*GAME.operations, *GAME.tables)]


def test_the_docs_tell_the_fight_in_the_order_that_it_plays():
    unread = PAGE

    def play(name, data, faces):
        nonlocal unread
        answer = ask(name, data, faces=faces)
        _, found, unread = unread.partition(answer["text"])
        assert found, answer["text"]
        return answer

    fight(play)


@pytest.mark.parametrize("name", [*NAMES, *GAME.house_rules.model_fields])
def test_the_docs_name_each_operation_table_and_house_rule(name):
    assert f"`{name}`" in PAGE
