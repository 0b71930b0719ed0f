"""The `rollwright` command."""

from typing import Annotated

import typer

from rollwright.cli.serve import serve
from rollwright.cli.verify import verify
from rollwright.version import VERSION

# A traceback's locals could hold a token or a seed.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(verify)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rollwright {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Show the release.", callback=_show_version)
    ] = False,
) -> None:
    """Rulings, exact odds and auditable roll logs for tabletop games."""


def main() -> None:
    app(prog_name="rollwright")
