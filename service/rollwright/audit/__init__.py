"""The log format, and how to check a log. Nothing here reads a clock or a network."""
