from pathlib import Path

from rollwright.rules.dc_heroes import GAME
from rollwright.rules.dc_heroes.house_rules import HouseRules
from rollwright.rules.dc_heroes.limitations import LimitationName
from tests.rules.dc_heroes.fight import fight
from tests.support.direct import ask

PAGE = Path(__file__).parents[3] / "docs" / "dc-heroes.md"


def test_the_docs_show_the_fight_as_it_is_ruled():
    page = PAGE.read_text(encoding="utf-8")
    answers = fight(lambda name, data, faces: ask(name, data, faces=faces))
    lines = [line for answer in answers for line in answer["text"].splitlines()]
    assert [line for line in lines if line not in page] == []


def test_the_docs_name_every_operation_table_house_rule_and_limitation():
    page = PAGE.read_text(encoding="utf-8")
    names = [each.name.removeprefix("dc-heroes/") for each in (*GAME.operations, *GAME.tables)]
    names += [*HouseRules.model_fields, *LimitationName]
    assert [name for name in names if f"`{name}`" not in page] == []
