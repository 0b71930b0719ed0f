"""A line of chat: its prefix, `odds` or `help`, a game's command or an expression, a label."""

import re

from rollwright.errors import InvalidInput
from rollwright.rules.commands.command import Command, Help
from rollwright.rules.expressions import ROLL
from rollwright.rules.expressions.reading import read_sum
from rollwright.rules.expressions.scanning import Scanner

MAX_COMMAND = 500


def read_command(text: str) -> Command | Help:
    scanner = Scanner(text, field="text")
    scanner.take(re.compile("[/!]"))
    scanner.take(re.compile("(?:roll|r)(?![a-z])"))
    if scanner.take(re.compile("help")):
        return Help("Type a dice expression, such as 2d6+3. Put odds in front for its chances.")
    odds = bool(scanner.take(re.compile("odds")))
    typed = text[scanner.at :].strip()
    label = (scanner.comment or "").strip() or None
    try:
        canonical = read_sum(scanner).canonical
    except InvalidInput as refusal:
        raise InvalidInput(refusal.detail, field="text", rule="unreadable") from None
    canonical = "odds " * odds + canonical + (f" # {label}" if label else "")
    data = {"expression": typed}
    return Command(operation=ROLL, input=data, label=label, odds=odds, canonical=canonical)
