"""Attacks and wounds as the Storyteller announces them."""

from collections.abc import Iterator, Sequence

from rollwright.dice import Draw
from rollwright.rules.phrases import counted, listed
from rollwright.rules.storyteller.attack_models import Attack, AttackResult, Strike
from rollwright.rules.storyteller.characters import Being, Character, Status, out_of_action
from rollwright.rules.storyteller.damage import Damage, Injury, ResistDamage, soak_of
from rollwright.rules.storyteller.defenses import guard_of
from rollwright.rules.storyteller.pool_wording import faces_for, word_dice, word_roll
from rollwright.rules.storyteller.pools import MIN_DIFFICULTY, PoolResult
from rollwright.rules.storyteller.strikes import Swing, blow_of, swing_of
from rollwright.rules.storyteller.weapons import Modifier, spoken


def word_attack(given: Attack, result: AttackResult, dice: Sequence[Draw]) -> str:
    swing = swing_of(given)
    lines = [word_swing(given, swing, result.attack, dice)]
    who = given.target.called("The target") if given.target else "The target"
    if result.attack.successes and (given.defense or given.defense_pool):
        lines.append(_defense(given, swing, result.defense, who, dice))
    if result.hit:
        blow = blow_of(given, swing)
        rolled = word_levels(faces_for("damage", dice), result.damage_successes, blow)
        lines.append(f"A hit. Damage, {rolled}.")
        if given.target and result.target and result.soaked is not None:
            after = (result.damage_successes, result.soaked, result.levels or 0)
            lines.append(_injury(blow, given.target, result.target, *after, dice))
    elif result.riposte:
        rolled = word_levels(faces_for("riposte", dice), result.riposte.levels, result.riposte)
        lines.append(f"A miss, and the parry cuts back. Damage for the attacker to soak, {rolled}.")
    else:
        lines.append("A miss.")
    if result.ammunition is not None:
        lines.append(f"{counted(result.ammunition, 'round')} left.")
    return "\n".join(lines)


def word_resistance(given: ResistDamage, result: Injury, dice: Sequence[Draw]) -> str:
    after = (given.levels, result.soaked, result.levels)
    injury = _injury(given, given.target, result.target, *after, dice)
    return f"{counted(given.levels, 'level')} of {given.damage_kind} damage. {injury}"


def word_swing(given: Strike, swing: Swing, result: PoolResult, dice: Sequence[Draw]) -> str:
    opening = f"{given.attacker.called('The attacker')} attacks" if given.attacker else "Attack"
    notes = [spoken(given.weapon)] if given.weapon else []
    if swing.modifiers:
        notes += [f"pool {swing.base}", *map(_modifier, swing.modifiers)]
        if given.difficulty + sum(m.difficulty for m in swing.modifiers) < MIN_DIFFICULTY:
            notes.append(f"difficulty stops at {MIN_DIFFICULTY}")
    if notes:
        opening += f" ({'; '.join(notes)})"
    working = word_roll(swing.roll, given.house_rules, result, faces_for("attack", dice))
    return f"{opening}, {working}."


def word_levels(faces: Sequence[int], levels: int, blow: Damage) -> str:
    return f"{word_dice(len(faces))}: {listed(faces, 30)}, for {levels} {blow.damage_kind}"


def word_state(character: Character) -> str:
    """How someone stands, as it follows "is"."""
    if character.status is Status.DEAD and character.kind is Being.VAMPIRE:
        return "dead: Final Death"
    if character.status is Status.DYING and character.kind is Being.WEREWOLF:
        return "unconscious in breed form, and any more damage kills"
    if (penalty := character.penalty) is None:
        return out_of_action(character)
    level = character.health_level[0]
    return f"{level} ({penalty})" if penalty else level


def _modifier(modifier: Modifier) -> str:
    effects = []
    if modifier.dice:
        effects.append(f"{modifier.dice:+} {'die' if abs(modifier.dice) == 1 else 'dice'}")
    if modifier.difficulty:
        effects.append(f"{modifier.difficulty:+} difficulty")
    if modifier.damage:
        effects.append(f"{modifier.damage:+} damage")
    return f"{modifier.name} {', '.join(effects) or '+0'}"


def _defense(
    given: Attack, swing: Swing, result: PoolResult | None, who: str, dice: Sequence[Draw]
) -> str:
    guard = guard_of(given, swing, None)
    if guard.roll is None or result is None:
        return f"{who} has no dice to defend with."
    verb = {"dodge": "dodges", "block": "blocks", "parry": "parries"}.get(given.defense or "")
    wounds = f" (wounds {guard.wounds})" if guard.wounds else ""
    working = word_roll(guard.roll, given.house_rules, result, faces_for("defense", dice))
    return f"{who} {verb or 'defends'}{wounds}, {working}."


def _injury(
    blow: Damage,
    before: Character,
    after: Character,
    rolled: int,
    soaked: int,
    taken: int,
    dice: Sequence[Draw],
) -> str:
    def sentences() -> Iterator[str]:
        soak = soak_of(before, blow)
        if rolled and soak.kind is not blow.damage_kind:
            yield f"To a {before.kind} it is {soak.kind}."
        if faces := faces_for("soak", dice):
            yield f"Soak, {word_dice(len(faces))}: {listed(faces, 30)}, stops {soaked}."
        elif rolled:
            yield "No soak."
        if taken != rolled - soaked:
            yield f"A vampire halves the {rolled - soaked} left."
        if after.armor < before.armor:
            yield "The armor is destroyed."
        harm = f"{taken} {soak.kind}" if taken else "no damage"
        dazed = ", and dazed" if soak.dazes(taken) and after.penalty is not None else ""
        yield f"{before.called('The target')} takes {harm} and is {word_state(after)}{dazed}."
        if taken and soak.dazed_past is None and after.penalty is not None:
            yield "With no Stamina given, a daze is not judged."

    return " ".join(sentences())
