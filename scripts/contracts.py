"""Write the committed contracts from the models. Run it after changing any operation or route."""

import gzip
import json
from pathlib import Path

import yaml

from rollwright.api.graphql.schema import sdl
from rollwright.api.openapi.document import document
from rollwright.api.openapi.schemas import log_entry_schema

ROOT = Path(__file__).parents[1]


def contracts() -> dict[str, str]:
    openapi = json.dumps(document(), separators=(",", ":"))
    # By way of JSON, so that YAML finds no shared objects to turn into anchors.
    as_yaml = yaml.safe_dump(json.loads(openapi), sort_keys=False, allow_unicode=True, width=100)
    return {
        "openapi.yaml": as_yaml,
        "service/rollwright/api/openapi/openapi.json.gz": openapi,
        "schema/schema.graphql": sdl().rstrip() + "\n",
        "schema/log-entry.schema.json": json.dumps(log_entry_schema(), indent=2) + "\n",
    }


def committed(name: str) -> str:
    stored = (ROOT / name).read_bytes()
    return (gzip.decompress(stored) if name.endswith(".gz") else stored).decode()


if __name__ == "__main__":
    for name, text in contracts().items():
        data = text.encode()
        (ROOT / name).write_bytes(gzip.compress(data, mtime=0) if name.endswith(".gz") else data)
