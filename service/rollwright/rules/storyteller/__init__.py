"""Storyteller."""

from rollwright.rules.operation import Game

GAME = Game(name="storyteller", title="Storyteller", operations=())
