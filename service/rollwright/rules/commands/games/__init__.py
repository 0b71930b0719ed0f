"""Each game's commands. A new game adds a file here, and itself to the list."""

from rollwright.rules.commands.games import dc_adventures, dc_heroes, storyteller

DIALECTS = (dc_adventures.DIALECT, dc_heroes.DIALECT, storyteller.DIALECT)
