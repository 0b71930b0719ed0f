"""Dice expressions."""

from rollwright.rules.operation import Game

GAME = Game(name="dice", title="Dice expressions", operations=())
