import os

import pytest
from typer.testing import CliRunner

from rollwright.cli import app


@pytest.fixture(autouse=True)
def _no_settings_from_the_shell(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ROLLWRIGHT_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def cli():
    """Runs `rollwright` in this process, and checks its exit code. `seat` sets the variables."""

    def run(*arguments, exits=0, seat=None, **options):
        if seat:
            options["env"] = seat.variables
        words = list(map(str, arguments))
        result = CliRunner().invoke(app, words, catch_exceptions=False, **options)
        assert result.exit_code == exits, result.output
        assert result.output.replace("\n", "").isprintable()
        return result

    return run
