from pathlib import Path

from rollwright.rules.dc_adventures import GAME
from tests.rules.dc_adventures.fight import fight
from tests.support.direct import ask

PAGE = Path(__file__).parents[3] / "docs" / "dc-adventures.md"


def test_the_page_shows_the_fight_as_it_is_played():
    texts = []

    def play(name, data, faces):
        answer = ask(name, data, faces=faces)
        texts.append(answer["text"])
        return answer

    fight(play)
    page = PAGE.read_text(encoding="utf-8")
    assert [text for text in texts if text not in page] == []


def test_the_page_names_every_operation_table_and_house_rule():
    names = [one.name.partition("/")[2] for one in (*GAME.operations, *GAME.tables)]
    page = PAGE.read_text(encoding="utf-8")
    assert [n for n in (*names, *GAME.house_rules.model_fields) if f"`{n}`" not in page] == []
