"""Every Storyteller operation, declared once."""

from rollwright.rules.operation import Operation, Play
from rollwright.rules.storyteller import (
    attack_models,
    attack_wording,
    attacks,
    damage,
    initiative,
    pool_wording,
    pools,
    splitting,
)

_ATTACK = {
    "pool": 7,
    "defense_pool": 4,
    "damage_pool": 6,
    "damage_kind": "lethal",
    "target": {"kind": "vampire", "stamina": 3},
}

OPERATIONS: tuple[Operation, ...] = (
    Play(
        name="storyteller/dice-pool",
        summary="Roll a pool of d10s against a difficulty.",
        input=pools.DicePool,
        result=pools.PoolResult,
        example={"pool": 7, "difficulty": 6, "specialty": True},
        resolve=pools.dice_pool,
        word=pool_wording.word_dice_pool,
    ),
    Play(
        name="storyteller/resolve-attack",
        summary="Roll an attack through defense, damage and soak, and mark the wounds.",
        input=attack_models.Attack,
        result=attack_models.AttackResult,
        example=_ATTACK,
        resolve=attacks.resolve_attack,
        word=attack_wording.word_attack,
    ),
    Play(
        name="storyteller/resist-damage",
        summary="Soak levels of damage, and mark what is left on the health track.",
        input=damage.ResistDamage,
        result=damage.Injury,
        example={"levels": 4, "damage_kind": "lethal", "target": {"kind": "vampire", "stamina": 3}},
        resolve=damage.resist_damage,
        word=attack_wording.word_resistance,
    ),
    Play(
        name="storyteller/initiative",
        summary="Roll initiative, and give the orders of acting and declaring.",
        input=initiative.Initiative,
        result=initiative.InitiativeOrder,
        example={
            "combatants": [
                {"name": "Lupine", "dexterity": 4, "wits": 3},
                {"name": "Sheriff", "dexterity": 3, "wits": 3, "wound_penalty": -1},
            ]
        },
        resolve=initiative.roll_initiative,
        word=initiative.word_initiative,
    ),
    Play(
        name="storyteller/split-actions",
        summary="Give the dice for each of several actions in one turn.",
        input=splitting.SplitActions,
        result=splitting.SplitPools,
        example={"pools": [8, 8]},
        resolve=splitting.split_actions,
        word=splitting.word_split,
    ),
)
