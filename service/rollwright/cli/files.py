"""Writing a file that holds secrets."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Annotated

from typer import Option

from rollwright.cli.output import Failure

Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]


@contextmanager
def private_file(path: Path, *, replace: bool) -> Iterator[IO[bytes]]:
    """Only its owner can ever read it, and it appears under its name whole or not at all."""
    try:
        _check_free(path, replace)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=".rollwright-", suffix=".part")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(handle)
            _publish(draft, path, replace)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror or error}.") from None


def _check_free(path: Path, replace: bool) -> None:
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise Failure(f"{path} is not a regular file. Name a new one.")
    if path.exists() and not replace:
        raise Failure(f"{path} already exists. Name another file, or add --force to replace it.")


def _publish(draft: Path, path: Path, replace: bool) -> None:
    try:
        # Unlike a rename, a link cannot replace a file that has appeared meanwhile.
        path.hardlink_to(draft)
    except OSError:
        _check_free(path, replace)
        draft.replace(path)
    with suppress(OSError):  # Not every system can sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
