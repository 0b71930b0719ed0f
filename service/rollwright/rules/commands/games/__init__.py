"""Each game's commands. A new game adds a file here, and itself to the list."""

from rollwright.rules.commands.games import storyteller

DIALECTS = (storyteller.DIALECT,)
