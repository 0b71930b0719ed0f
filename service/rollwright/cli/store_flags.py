"""Flags that name a store, and how flags become settings."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from rollwright.cli.output import MISUSED, fail
from rollwright.settings import Settings

RedisUrl = Annotated[
    str | None, typer.Option(help="Use this Redis (redis:// or rediss://) in place of SQLite.")
]
RedisCluster = Annotated[
    bool | None, typer.Option("--redis-cluster", help="The Redis URL is one node of a cluster.")
]
DataDir = Annotated[
    Path | None, typer.Option(help="Where the SQLite file lives.", show_default="your data folder")
]


def settings_from(**flags: object) -> Settings:
    """A flag that was given wins over its `ROLLWRIGHT_*` variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        setting = "".join(f"--{name}: ".replace("_", "-") for name in first["loc"])
        fail(setting + first["msg"].removeprefix("Value error, "), MISUSED)
