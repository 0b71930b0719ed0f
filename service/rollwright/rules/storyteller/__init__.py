"""The Storyteller system of the classic World of Darkness."""

from rollwright.rules.operation import Game, Play
from rollwright.rules.storyteller.house_rules import HouseRules
from rollwright.rules.storyteller.pool_wording import word_dice_pool
from rollwright.rules.storyteller.pools import DicePool, PoolResult, dice_pool

DICE_POOL = Play(
    name="storyteller/dice-pool",
    summary="Roll a pool of d10s against a difficulty.",
    input=DicePool,
    result=PoolResult,
    example={"pool": 7, "difficulty": 6, "specialty": True},
    resolve=dice_pool,
    word=word_dice_pool,
)

GAME = Game(
    name="storyteller", title="Storyteller", operations=(DICE_POOL,), house_rules=HouseRules
)
