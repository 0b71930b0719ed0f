"""DC Heroes."""

from rollwright.rules.operation import Game

GAME = Game(name="dc-heroes", title="DC Heroes", operations=())
