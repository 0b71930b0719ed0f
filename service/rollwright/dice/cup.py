"""What a rule may ask of dice, and the record and budget that every source of them keeps."""

from abc import ABC, abstractmethod
from typing import Protocol

from typing_extensions import TypedDict

MAX_DRAWS = 1000


class Draw(TypedDict):
    """One die as it fell. A plain dict, since a model for each die would double a roll's cost."""

    sides: int
    face: int
    purpose: str


class TooManyDice(Exception):
    """The roll asked for more than `MAX_DRAWS` dice."""


class Dice(Protocol):
    def roll(self, sides: int, purpose: str) -> int: ...

    def roll_many(self, count: int, sides: int, purpose: str) -> list[int]: ...


class Cup(ABC):
    """The dice of one roll. It counts them, so that no reroll loop needs a guard of its own."""

    def __init__(self) -> None:
        self.drawn: list[Draw] = []

    def roll(self, sides: int, purpose: str) -> int:
        if len(self.drawn) == MAX_DRAWS:
            raise TooManyDice
        face = self._next_face(sides)
        self.drawn.append({"sides": sides, "face": face, "purpose": purpose})
        return face

    def roll_many(self, count: int, sides: int, purpose: str) -> list[int]:
        return [self.roll(sides, purpose) for _ in range(count)]

    def finish(self) -> None:  # noqa: B027 - only supplied dice can be left over
        """Called once the rule has all the dice that it wants."""

    @abstractmethod
    def _next_face(self, sides: int) -> int: ...
