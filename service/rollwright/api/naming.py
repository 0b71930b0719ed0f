"""What a model or enum is called in both contracts. Games reuse names, so each gets a prefix."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from rollwright.rules.catalog import OPERATIONS
from rollwright.rules.chances import Chance
from rollwright.rules.operation import Operation, Play

_GAME_OF_FOLDER = {"expressions": "dice"}


def type_name(operation: Operation) -> str:
    """`dc-heroes/dice-action` gives `DcHeroesDiceAction`."""
    return "".join(word.title() for word in operation.name.replace("/", "-").split("-"))


def schema_name(cls: type) -> str:
    """`Character` in the Storyteller folder is `StorytellerCharacter`."""
    if named := _named_for_an_operation().get(cls):
        return named
    if issubclass(cls, Chance):
        (value,) = cls.__pydantic_generic_metadata__["args"]
        return f"{schema_name(value)}Chance"
    name = cls.__name__[0].upper() + cls.__name__[1:]
    match cls.__module__.split("."):
        case ["rollwright", "rules", folder, _, *_]:
            prefix = _GAME_OF_FOLDER.get(folder, folder).title().replace("_", "")
            return prefix + name.removeprefix(prefix)
        case _:
            return name


@cache
def _named_for_an_operation() -> dict[type, str]:
    """An input, result or odds that only one operation has is called after it, in every game."""
    names = [pair for operation in OPERATIONS.values() for pair in _names_of(operation)]
    owners = Counter(cls for cls, _ in names)
    return {cls: name for cls, name in names if owners[cls] == 1}


def _names_of(operation: Operation) -> Iterator[tuple[type, str]]:
    yield operation.input, type_name(operation)
    yield operation.result, f"{type_name(operation)}Result"
    if isinstance(operation, Play) and operation.odds:
        yield operation.odds.model, f"{type_name(operation)}Odds"
