"""Refusals of fields that do not go together."""

from rollwright.errors import InvalidInput
from rollwright.rules.model import Model


def refuse_unused(given: Model, names: tuple[str, ...], why: str, *, at: str = "") -> None:
    """Refuse the first of `names` that has left its default, since it would have no effect."""
    sent = given.model_fields_set
    if sent.isdisjoint(names):
        return
    for name in names:
        if name in sent and getattr(given, name) != type(given).model_fields[name].default:
            raise InvalidInput(f"{name} {why}.", field=at + name, rule="excluded")


def missing(field: str, why: str) -> InvalidInput:
    return InvalidInput(f"{field.replace('/', '.')} is needed {why}.", field=field, rule="needed")
