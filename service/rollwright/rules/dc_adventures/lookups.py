"""The questions that roll nothing and change nobody."""

from rollwright.rules.dc_adventures import ranks
from rollwright.rules.dc_adventures.wording.ranks import (
    word_conversion,
    word_sum,
    word_throw,
    word_travel,
)
from rollwright.rules.operation import AnyLookup, Lookup

LOOKUPS: tuple[AnyLookup, ...] = (
    Lookup(
        name="dc-adventures/convert-ranks",
        summary="Find the rank of a mass, time, distance or volume, or the measure of a rank.",
        input=ranks.ConvertRanks,
        result=ranks.Measured,
        example={"measure": "mass", "value": 10, "unit": "tons"},
        resolve=ranks.convert_ranks,
        word=word_conversion,
    ),
    Lookup(
        name="dc-adventures/add-ranks",
        summary="Add measures that are given in ranks.",
        input=ranks.AddRanks,
        result=ranks.Measured,
        example={"measure": "distance", "ranks": [4, 6]},
        resolve=ranks.add_ranks,
        word=word_sum,
    ),
    Lookup(
        name="dc-adventures/travel",
        summary="Find speed, time or distance from the other two, in ranks.",
        input=ranks.Travel,
        result=ranks.Traveled,
        example={"speed_rank": 8, "time_rank": 3},
        resolve=ranks.travel,
        word=word_travel,
    ),
    Lookup(
        name="dc-adventures/throw",
        summary="Find how far a character can throw something.",
        input=ranks.Throw,
        result=ranks.Thrown,
        example={"strength": 15, "mass_rank": 9},
        resolve=ranks.throw,
        word=word_throw,
    ),
)
