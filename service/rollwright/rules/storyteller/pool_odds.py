"""Exact odds of every roll that is not an attack."""

from math import gcd

from rollwright.rules.chances import Chance
from rollwright.rules.model import Model
from rollwright.rules.storyteller.extended import ExtendedRoll, OnBotch, Progress, check_extended
from rollwright.rules.storyteller.healing import RemainActive, rage_roll
from rollwright.rules.storyteller.pool_spreads import margin_of, successes_and_botches, successes_of
from rollwright.rules.storyteller.pools import DicePool, Outcome
from rollwright.rules.storyteller.resisted import ResistedRoll, Winner
from rollwright.rules.storyteller.spreads import Spread, certain, product
from rollwright.rules.storyteller.tasks import Task, attempt_of


class PoolChances(Model):
    """The chances of one roll."""

    outcome: tuple[Chance[Outcome], ...]
    """Success, failure or botch."""
    successes: tuple[Chance[int], ...]
    """Net successes."""


class ResistedChances(Model):
    """The chances of a resisted roll."""

    winner: tuple[Chance[Winner], ...]
    """Who rolls more successes."""
    successes: tuple[Chance[int], ...]
    """The actor's successes that are left."""


class ExtendedChances(Model):
    """The chances of an extended task."""

    outcome: tuple[Chance[Progress], ...]
    """Where it stands when the rolls run out."""


class RallyChances(Model):
    """The chances of remaining active."""

    healed: tuple[Chance[int], ...]
    """Levels healed."""


def pool_odds(given: DicePool) -> PoolChances:
    return _pool_chances(*successes_and_botches(given.as_roll(), given.house_rules), needed=1)


def task_odds(given: Task) -> PoolChances:
    roll, needed = attempt_of(given)
    if given.automatic:
        return _pool_chances(certain(1), 0, needed)
    return _pool_chances(*successes_and_botches(roll, given.house_rules, needed), needed)


def resisted_odds(given: ResistedRoll) -> ResistedChances:
    actor, opponent, rules = given.as_roll(), given.opponent.as_roll(), given.house_rules
    ahead, behind = margin_of(actor, opponent, rules), margin_of(opponent, actor, rules)
    both = Spread([], ahead.total * behind.total)
    wins, losses = ahead.above()[0] * behind.total, behind.above()[0] * ahead.total
    weights = (wins, losses, both.total - wins - losses)
    winner = both.rows_of(Winner, zip(Winner, weights, strict=True))
    return ResistedChances(winner=winner, successes=ahead.rows())


def extended_odds(given: ExtendedRoll) -> ExtendedChances:
    check_extended(given)
    goal = given.goal
    spread, botches = successes_and_botches(given.as_roll(), given.house_rules, goal)
    gains = [spread.weights[0] - botches, *spread.weights[1:goal]]
    common = gcd(spread.total, botches, *gains)
    each, botches, gains = spread.total // common, botches // common, [g // common for g in gains]
    short, ruined = certain(given.total).weights, 0
    for _ in range(given.max_rolls):
        botched = sum(short) * botches
        short, ruined = product(short, gains)[:goal], ruined * each
        if given.on_botch is OnBotch.RESET:
            short[0] += botched
        else:
            ruined += botched
    whole = Spread([], each**given.max_rolls)
    weights = (whole.total - sum(short) - ruined, sum(short), ruined)
    return ExtendedChances(outcome=whole.rows_of(Progress, zip(Progress, weights, strict=True)))


def rally_odds(given: RemainActive) -> RallyChances:
    rage, marked = successes_of(rage_roll(given), given.house_rules), given.character.health.marked
    return RallyChances(healed=rage.mapped(lambda successes: min(successes, marked)).rows())


def _pool_chances(spread: Spread, botches: int, needed: int) -> PoolChances:
    short = sum(spread.weights[:needed])
    weights = (spread.total - short, short - botches, botches)
    outcome = spread.rows_of(Outcome, zip(Outcome, weights, strict=True))
    return PoolChances(outcome=outcome, successes=spread.rows())
