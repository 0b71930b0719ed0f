"""The times that both stores keep, in seconds."""

from rollwright.stores.protocol import TIMEOUT

PATIENCE = TIMEOUT - 0.1
"""When a call gives up, so that its caller hears within `TIMEOUT`."""

TURN = 0.1
"""How long the loser of a race has to reload and append before others may again."""
