"""The Storyteller system of the classic World of Darkness."""

from rollwright.rules.operation import Game
from rollwright.rules.storyteller.house_rules import HouseRules
from rollwright.rules.storyteller.operations import OPERATIONS

GAME = Game(name="storyteller", title="Storyteller", operations=OPERATIONS, house_rules=HouseRules)
