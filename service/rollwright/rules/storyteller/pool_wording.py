"""A roll as a player reads it out."""

from collections.abc import Sequence

from rollwright.dice import Draw
from rollwright.rules.phrases import counted, listed
from rollwright.rules.storyteller.house_rules import HouseRules
from rollwright.rules.storyteller.pools import DEGREES, DicePool, Outcome, PoolResult, Roll


def word_dice_pool(given: DicePool, result: PoolResult, dice: Sequence[Draw]) -> str:
    faces = [draw["face"] for draw in dice]
    working = word_roll(given.as_roll(), given.house_rules, result, faces)
    return f"{working}{word_degree(result.successes)}."


def word_roll(roll: Roll, rules: HouseRules, result: PoolResult, faces: Sequence[int]) -> str:
    """The dice and the sum, with no full stop. `faces` holds the pool, then its rerolls."""
    text = f"{word_dice(roll.size)} at difficulty {roll.difficulty}"
    if roll.difficulty > 10:
        text += " (only a 10 hits)"
    text += f": {listed(faces[: roll.size], 30)}"
    if len(faces) > roll.size:
        text += f"; 10s rerolled: {listed(faces[roll.size :], 10)}"
    elif roll.specialty and not roll.explodes(rules) and 10 in faces:
        text += "; 10s count twice"
    text += f". {counted(result.hits, 'hit')}"
    if result.ones:
        text += f", {counted(result.ones, 'one')}"
    if roll.willpower:
        text += ", +1 for Willpower"
    if result.outcome is Outcome.SUCCESS:
        return f"{text}: {word_successes(result.successes)}"
    return f"{text}: {result.outcome}"


def word_degree(successes: int) -> str:
    return f" ({DEGREES[min(successes, len(DEGREES)) - 1]})" if successes else ""


def word_dice(count: int) -> str:
    return counted(count, "die", "dice")


def word_successes(count: int) -> str:
    return counted(count, "success", "successes")


def faces_for(purpose: str, dice: Sequence[Draw]) -> list[int]:
    """The faces of one pool, its rerolls included."""
    purposes = (purpose, f"{purpose}_reroll")
    return [draw["face"] for draw in dice if draw["purpose"] in purposes]
