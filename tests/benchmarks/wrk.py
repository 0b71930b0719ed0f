"""Load from wrk, on a server that the benchmark started."""

import json
import subprocess
from dataclasses import dataclass
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from tests.support.seats import bearer

_SCRIPT = """
local requests, turn = {{}}, 0
function init()
  for _, sent in ipairs({{ {requests} }}) do
    local headers = {{["Content-Type"] = "application/json", Authorization = sent[3]}}
    table.insert(requests, wrk.format("POST", sent[1], headers, sent[2]))
  end
end
function request()
  turn = turn % #requests + 1
  return requests[turn]
end
function done(summary, latency)
  local e = summary.errors
  print(summary.requests, summary.duration, latency:percentile(50), latency:percentile(99),
    e.connect + e.read + e.write + e.status + e.timeout)
end
"""


class Figures(NamedTuple):
    requests: int
    rate: float
    p50_ms: float
    p99_ms: float


class Post(NamedTuple):
    path: str
    body: dict
    token: str | None = None

    def as_lua(self):
        parts = [self.path, json.dumps(self.body), *bearer(self.token).values()]
        return "{" + ", ".join(f"[==[{part}]==]" for part in parts) + "}"


@dataclass(frozen=True)
class Load:
    """The posts are sent in turn."""

    url: str
    posts: list[Post]
    connections: int = 64

    def run(self, seconds):
        with NamedTemporaryFile("w", suffix=".lua") as script:
            script.write(_SCRIPT.format(requests=",\n".join(p.as_lua() for p in self.posts)))
            script.flush()
            command = f"wrk -t1 -c{self.connections} -d{seconds}s -s {script.name} {self.url}"
            output = subprocess.run(command.split(), capture_output=True, text=True, check=True)
        requests, micros, p50, p99, errors = map(float, output.stdout.splitlines()[-1].split())
        assert errors == 0, output.stdout
        return Figures(int(requests), requests / micros * 1e6, p50 / 1000, p99 / 1000)


def logged(seat, operation="storyteller/dice-pool", fields=None):
    body = {**(fields or {"pool": 10}), "roll": {"campaign": seat.campaign}}
    return Post(f"/v1/{operation}", body, seat.token)
