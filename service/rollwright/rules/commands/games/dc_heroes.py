"""`megs` and `aps`: chat commands for DC Heroes."""

from rollwright.rules.commands.conversions import conversion_forms
from rollwright.rules.commands.grammar import Dialect, Form, bare, choice, flag, number, numbers
from rollwright.rules.dc_heroes.measures.units import UNITS, Measure, Unit

ACTING = bare("", AV="acting_value", EV="effect_value")
OPPOSING = numbers("vs v against", OV="opposing_value", RV="resistance_value")
ACTION_OPTIONS = (
    numbers("shift", OV_SHIFT="opposing_shift", RV_SHIFT="resistance_shift"),
    choice("on_doubles", ["ask", "stop", "until_success"]),
)
# The attribute that takes the damage says what kind of attack it is.
ATTRIBUTE = (
    number("body", "target/body", {"kind": "physical"})
    | number("mind", "target/mind", {"kind": "mental"})
    | number("spirit", "target/spirit", {"kind": "mystical"})
)
DAMAGE_OPTIONS = (
    number("current-body", "target/current_body", {"kind": "physical"})
    | number("current-mind", "target/current_mind", {"kind": "mental"})
    | number("current-spirit", "target/current_spirit", {"kind": "mystical"}),
    choice("kind", ["physical", "mental", "mystical"]),
    flag("killing", {"killing": True}),
)
MANEUVERS = (
    flag("critical critical-blow", {"maneuvers": ["critical_blow"]}),
    flag("devastating devastating-attack", {"maneuvers": ["devastating_attack"]}),
    flag("flailing flailing-attack", {"maneuvers": ["flailing_attack"]}),
)


def spellings(unit: Unit) -> list[str]:
    found = [unit.name, *unit.spellings]
    for usual, other in (("/", " per "), ("meter", "metre"), ("liter", "litre"), ("3", "³")):
        found += [each.replace(usual, other) for each in found if usual in each]
    return found


FORMS = (
    Form(
        verbs=("",),
        operation="dc-heroes/dice-action",
        summary="Roll AV/EV against OV/RV; ask pauses on doubles.",
        example="megs 9/5 vs 6/6",
        needed=(ACTING, OPPOSING),
        optional=ACTION_OPTIONS,
    ),
    Form(
        verbs=("attack",),
        operation="dc-heroes/resolve-attack",
        summary="Attack the target's body, mind or spirit.",
        example="megs attack 9/5 vs 6/6 body 6",
        needed=(ACTING, OPPOSING, ATTRIBUTE),
        optional=(*ACTION_OPTIONS, *MANEUVERS, *DAMAGE_OPTIONS),
    ),
    Form(
        verbs=("resist",),
        operation="dc-heroes/resist-damage",
        summary="Take an Effect Value, with the attack's column shifts.",
        example="megs resist 9 body 6 shifts 2",
        needed=(bare("ev", EV="effect_value"), ATTRIBUTE),
        optional=(
            number("shifts cs", "column_shifts"),
            number("rv", "resistance_value"),
            *DAMAGE_OPTIONS,
        ),
    ),
    Form(
        verbs=("again",),
        operation="dc-heroes/continue",
        summary="Roll again on your paused doubles, in a campaign.",
        example="megs again",
        sets={"choice": "roll"},
    ),
    Form(
        verbs=("stop",),
        operation="dc-heroes/continue",
        summary="Stand on your paused doubles, in a campaign.",
        example="megs stop",
        sets={"choice": "stop"},
    ),
    *conversion_forms(
        verbs=("aps", "ap"),
        operation="dc-heroes/convert-aps",
        scale="APs",
        number=bare("", decimal=True, APS="aps"),
        units={
            measure: {
                spelling: unit.name
                for unit in UNITS
                if unit.measure is measure
                for spelling in spellings(unit)
            }
            for measure in Measure
        },
        examples=("aps 100 km/h", "aps 7 weight"),
        optional=(choice("scale", ["formula", "printed"]),),
    ),
)

DIALECT = Dialect(words=("megs", "dch", "dc-heroes"), title="DC Heroes", forms=FORMS)
