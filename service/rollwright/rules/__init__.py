"""The games: pure rules that do no I/O and read no clock."""
