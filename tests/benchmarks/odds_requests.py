"""The requests that the odds benchmark times. Each takes a serial number, to miss the cache."""


def _hero(n):
    return {"name": f"Target {n}", "parry": 30, "dodge": 30, "toughness": 30, "fortitude": 20}


def _d20_attack(n):
    attack = {"range": "close", "attack_bonus": 30, "damage_rank": 30, "multiattack": True}
    return {**attack, "target": _hero(n)}


def _megs_attack(n, aps=60):
    return {
        "attacker": {"dex": aps, "str": aps},
        "target": {"name": f"{n}", "dex": aps, "body": aps},
    }


def _blow(n, dice=30, traits=10):
    target = {"name": f"Target {n}", "kind": "vampire", "stamina": traits, "fortitude": traits}
    pools = {"pool": dice, "defense_pool": dice, "damage_pool": dice, "specialty": True}
    return {**pools, "damage_kind": "lethal", "target": target}


def _worst_blow(n):
    return {**_blow(n, dice=100), "difficulty": 2, "defense_specialty": True}


def _pool(n):
    return {"pool": 30, "difficulty": 2 + n % 9, "specialty": True}


ODDS = {
    "dc-adventures/check/odds": lambda n: {"bonus": 30, "dc": 30 + n % 20},
    "dc-adventures/resolve-attack/odds": _d20_attack,
    "dc-adventures/resist-damage/odds": lambda n: {"damage_rank": 30, "target": _hero(n)},
    "dc-heroes/dice-action/odds": lambda n: {
        **dict.fromkeys(("acting_value", "opposing_value", "effect_value"), 60),
        "resistance_value": 60 - n % 9,
    },
    "dc-heroes/resolve-attack/odds": _megs_attack,
    "storyteller/dice-pool/odds": _pool,
    "storyteller/resolve-attack/odds": _blow,
    "storyteller/resisted-roll/odds": lambda n: {**_pool(n), "opponent": _pool(n)},
    "storyteller/extended-roll/odds": lambda n: {**_pool(n), "goal": 30, "max_rolls": 10},
    "dice/roll/odds": lambda n: {"expression": f"30d10!+{n}"},
}

LONG_TASK = {
    "storyteller/extended-roll/odds": lambda n: {**_pool(n), "goal": 100, "max_rolls": 20},
}

ADVICE = {
    f"{game}/{question}": attack
    for game, attack in (
        ("dc-adventures", _d20_attack),
        ("dc-heroes", _megs_attack),
        ("storyteller", _blow),
    )
    for question in ("advice", "attacks-to-win")
}

WORST = {
    "dc-adventures/area-attack/odds": lambda n: {"damage_rank": 30, "targets": [_hero(n)] * 100},
    "dc-heroes/attacks-to-win": lambda n: _megs_attack(n, aps=200),
    "storyteller/resolve-attack/odds": _worst_blow,
    "storyteller/advice": _worst_blow,
    "storyteller/attacks-to-win": _worst_blow,
    "dice/roll/odds": lambda n: {"expression": f"100d20+{n}"},
}
