"""Long lists cut to fit a chat message."""

from collections.abc import Sequence
from itertools import accumulate


def shortened(parts: Sequence[str], room: int, separator: str = ", ") -> str:
    """As many parts as fit in `room` characters, and a count of the rest.

    >>> shortened(["Ann", "Bob", "Marty"], room=10)
    'Ann, Bob, … 1 more'
    """
    kept = sum(end <= room for end in accumulate(len(part + separator) for part in parts))
    rest = [f"… {len(parts) - kept} more"] if kept < len(parts) else []
    return separator.join([*parts[:kept], *rest])
