"""Write the committed contracts from the models. Run it after changing any operation or route."""

import json
from pathlib import Path

import yaml

from rollwright.api.graphql.schema import sdl
from rollwright.api.openapi.document import document
from rollwright.api.openapi.schemas import log_entry_schema

ROOT = Path(__file__).parents[1]


def contracts() -> dict[Path, str]:
    # By way of JSON, so that YAML finds no shared objects to turn into anchors.
    openapi = json.loads(json.dumps(document()))
    return {
        ROOT / "openapi.yaml": yaml.safe_dump(
            openapi, sort_keys=False, allow_unicode=True, width=100
        ),
        ROOT / "schema/schema.graphql": sdl().rstrip() + "\n",
        ROOT / "schema/log-entry.schema.json": json.dumps(log_entry_schema(), indent=2) + "\n",
    }


if __name__ == "__main__":
    for path, text in contracts().items():
        path.write_text(text, encoding="utf-8", newline="\n")
