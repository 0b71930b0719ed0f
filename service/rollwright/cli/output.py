"""What the commands print, and how they end when they fail."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, NoReturn

import typer

from rollwright.cli.terminal import inert
from rollwright.errors import Refusal

REFUSED = 1
MISUSED = 2
UNAVAILABLE = 3

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for a program to read.")]


class Failure(Exception):
    """One line for the user, an exit code, and the problem document that `--json` prints."""

    def __init__(
        self, detail: str, status: int = REFUSED, problem: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.problem = problem

    @classmethod
    def of_problem(cls, problem: Mapping[str, Any]) -> "Failure":
        passing = problem["status"] == 429 or problem["status"] >= 500
        return cls(problem["detail"], UNAVAILABLE if passing else REFUSED, problem)


def say(*lines: str, stderr: bool = False) -> None:
    """Lines may hold other people's text, so nothing in them acts on the terminal."""
    stream = sys.stderr if stderr else sys.stdout
    text = "".join(f"{inert(line)}\n" for line in lines)
    # A Windows pipe or a bare locale cannot take every character.
    stream.write(text.encode(stream.encoding, "backslashreplace").decode(stream.encoding))
    stream.flush()


def say_json(data: object) -> None:
    """On one line, in ASCII, and so inert."""
    print(json.dumps(data), flush=True)


def fail(cause: object, status: int = REFUSED) -> NoReturn:
    say(f"rollwright: {cause}", stderr=True)
    raise typer.Exit(status) from None


@contextmanager
def reporting(*, as_json: bool = False) -> Iterator[None]:
    """Turns a failure or a refusal into one line on standard error, and an exit code."""
    try:
        try:
            yield
        except Refusal as refusal:
            fields = "status", "code", "detail", "errors"
            raise Failure.of_problem({name: getattr(refusal, name) for name in fields}) from None
    except Failure as failure:
        if as_json and failure.problem:
            say_json(failure.problem)
        fail(failure, failure.status)
