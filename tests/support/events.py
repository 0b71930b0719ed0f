"""Following a log over server-sent events."""

import json
from contextlib import contextmanager

from tests.support.seats import bearer


@contextmanager
def following(seat, last_event_id=None, **query):
    """An iterator over the entries that arrive, which ends when the stream does."""
    resume = {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
    url, headers = f"/v1/campaigns/{seat.campaign}/events", bearer(seat.token) | resume
    with seat.http.stream("GET", url, params=query, headers=headers) as response:
        assert response.status_code == 200, response.read()
        yield _entries(response.iter_lines())


def _entries(lines):
    event_id = None
    for line in lines:
        field, _, value = line.partition(": ")
        if field == "id":
            event_id = int(value)
        elif field == "data":
            entry = json.loads(value)
            assert entry["seq"] == event_id
            yield entry
