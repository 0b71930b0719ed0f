"""DC Adventures."""

from rollwright.rules.operation import Game

GAME = Game(name="dc-adventures", title="DC Adventures", operations=())
