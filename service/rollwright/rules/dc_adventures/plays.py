"""The plays that no hero point can reroll: the reroll itself, and the course of a turn."""

from rollwright.rules.dc_adventures import reroll
from rollwright.rules.dc_adventures.earlier import Earlier
from rollwright.rules.dc_adventures.odds.headlines import RerollChances
from rollwright.rules.operation import AnyPlay, Odds, Play, Sequel

FAILED_CHECK = {
    "die": "check",
    "earlier": {"revision": 1, "faces": [4], "check": {"bonus": 5, "dc": 20}},
}

PLAYS: tuple[AnyPlay, ...] = (
    Play(
        name="dc-adventures/hero-point-reroll",
        summary="Spend a hero point to reroll one die of an earlier roll.",
        input=reroll.HeroPointReroll,
        result=reroll.Rerolled,
        example=FAILED_CHECK,
        resolve=reroll.resolve_reroll,
        word=reroll.word_reroll,
        odds=Odds(RerollChances, reroll.reroll_odds),
        sequel=Sequel(Earlier, reroll.chain_on),
        needs_gm=reroll.is_anothers_die,
    ),
)
