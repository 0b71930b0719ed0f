"""The checkout itself: its files, the pages of its docs, and commands that must succeed."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def text_of(path):
    return (ROOT / path).read_text(encoding="utf-8")


def blocks(page, language):
    """A page's fenced code."""
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def run(*command, **options):
    """Its standard output, once it is seen to exit with 0."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
