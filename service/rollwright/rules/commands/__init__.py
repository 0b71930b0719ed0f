"""Chat commands: from what a player typed to an operation, its input and a label."""

from rollwright.rules.commands.command import Command, Help
from rollwright.rules.commands.reading import MAX_COMMAND, read_command

__all__ = ["MAX_COMMAND", "Command", "Help", "read_command"]
