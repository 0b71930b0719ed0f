"""The Storyteller system of the classic World of Darkness."""

from rollwright.rules.operation import Game
from rollwright.rules.storyteller.house_rules import HouseRules
from rollwright.rules.storyteller.operations import OPERATIONS
from rollwright.rules.storyteller.tables import TABLES

GAME = Game(
    name="storyteller",
    title="Storyteller",
    operations=OPERATIONS,
    tables=TABLES,
    house_rules=HouseRules,
)
