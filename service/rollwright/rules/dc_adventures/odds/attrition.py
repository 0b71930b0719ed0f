"""How many repeats of one attack it takes to put a target out."""

from collections import defaultdict
from functools import cache
from typing import Annotated

from pydantic import Field

from rollwright.errors import InvalidInput
from rollwright.rules.dc_adventures.attack import Attack
from rollwright.rules.dc_adventures.character import Character
from rollwright.rules.dc_adventures.conditions import Condition
from rollwright.rules.dc_adventures.effects import WORST_DEGREE
from rollwright.rules.dc_adventures.odds.outcomes import (
    NOTHING_KNOWN,
    blows_from,
    landed,
    swings,
)
from rollwright.rules.dc_adventures.planning import plan_attack
from rollwright.rules.dc_adventures.state import changed, in_effect
from rollwright.rules.model import Model

MAX_ATTACKS = 20


class AttacksToWin(Attack):
    """An attack, repeated as given on a target who neither heals nor shakes anything off."""

    attacks: Annotated[int, Field(ge=1, le=MAX_ATTACKS)] = MAX_ATTACKS
    """How many repeats to follow."""


class OutAfter(Model):
    """The chance of winning within so many attacks."""

    attacks: int
    """How many attacks have been made."""
    probability: float
    """The chance that the target is out by then."""


class Attrition(Model):
    """How long a target lasts. Out is incapacitated, or at an Affliction's third degree."""

    out_after: tuple[OutAfter, ...]
    """For 1, 2, … attacks."""
    median_attacks: int | None
    """The fewest attacks that give at least an even chance; null if it takes more."""


def is_out(character: Character) -> bool:
    return Condition.INCAPACITATED in in_effect(character) or any(
        ongoing.degree == WORST_DEGREE for ongoing in character.afflictions
    )


def require_whole(attack: Attack) -> None:
    if not attack.resist:
        detail = "This question is about the whole attack, so resist cannot be false."
        raise InvalidInput(detail, field="resist", rule="excluded")


def attacks_to_win(given: AttacksToWin) -> Attrition:
    require_whole(given)
    plan_attack(given)
    blows_by_conditions = {}

    @cache
    def next_states(target: Character) -> dict[Character | None, float]:
        """Where one more attack leaves the target, with None for out."""
        key = in_effect(target)
        if key not in blows_by_conditions:
            attack = given.model_copy(update={"target": target})
            plan = plan_attack(attack)
            blows_by_conditions[key] = blows_from(attack, plan, swings(attack, plan, NOTHING_KNOWN))
        states: dict[Character | None, float] = defaultdict(float)
        for suffered, chance in landed(blows_by_conditions[key], target, NOTHING_KNOWN):
            states[None if is_out(suffered.target) else _bare(suffered.target)] += float(chance)
        return states

    standing = {} if is_out(given.target) else {given.target: 1.0}
    out, rows = float(not standing), []
    for count in range(1, given.attacks + 1):
        after: dict[Character | None, float] = defaultdict(float)
        for target, chance in standing.items():
            for state, share in next_states(target).items():
                after[state] += chance * share
        out += after.pop(None, 0.0)
        standing = {target: chance for target, chance in after.items() if target}
        rows.append(OutAfter(attacks=count, probability=min(out, 1.0) if standing else 1.0))
    # Sums of floats can land a hair under an exact half.
    median = next((row.attacks for row in rows if row.probability >= 0.5 - 1e-12), None)
    return Attrition(out_after=tuple(rows), median_attacks=median)


def _bare(target: Character) -> Character:
    """Without what makes no difference to the next attack, so that like states merge."""
    return changed(target, remove=[Condition.DAZED], dazed_in_turn=False)
