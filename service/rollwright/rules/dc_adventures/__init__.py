"""DC Adventures, which shares its rules with Mutants & Masterminds, 3rd edition."""

from rollwright.rules.dc_adventures.effects import HouseRules
from rollwright.rules.dc_adventures.lookups import LOOKUPS
from rollwright.rules.dc_adventures.plays import PLAYS
from rollwright.rules.dc_adventures.rerollable import REROLLABLE
from rollwright.rules.dc_adventures.tables import TABLES
from rollwright.rules.operation import Game

GAME = Game(
    name="dc-adventures",
    title="DC Adventures",
    operations=(*(play for play, _ in REROLLABLE.values()), *PLAYS, *LOOKUPS),
    tables=TABLES,
    house_rules=HouseRules,
)
