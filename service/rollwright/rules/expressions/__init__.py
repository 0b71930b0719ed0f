"""Dice expressions, such as `2d6+3`."""

from rollwright.rules.expressions.models import Expression, Tally, TallyOdds
from rollwright.rules.expressions.odds import expression_odds
from rollwright.rules.expressions.rolling import roll_expression
from rollwright.rules.expressions.wording import word_tally
from rollwright.rules.operation import Game, Odds, Play

ROLL = Play(
    name="dice/roll",
    summary="Roll a dice expression, such as 2d6+3, 4d6dl1 or 7d10!cs>=6f1.",
    input=Expression,
    result=Tally,
    example={"expression": "4d6dl1+2"},
    resolve=roll_expression,
    word=word_tally,
    odds=Odds(TallyOdds, expression_odds),
)

GAME = Game(name="dice", title="Dice expressions", operations=(ROLL,))
