"""What a model or enum is called in both contracts. Games reuse names, so each gets a prefix."""

from rollwright.rules.chances import Chance

_GAME_OF_FOLDER = {"expressions": "dice"}


def schema_name(cls: type) -> str:
    """`Character` in the Storyteller folder is `StorytellerCharacter`."""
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
