"""The base of every input and result, and the field types that the games share."""

from typing import Annotated, Any, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, create_model

MAX_TEXT = 200
MAX_COMBATANTS = 100

Json: TypeAlias = dict[str, Any]
Text = Annotated[str, Field(max_length=MAX_TEXT)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_TEXT)]
Face = Annotated[int, Field(ge=1, le=10_000)]


class Model(BaseModel):
    """A frozen value that refuses what it does not know. A field's docstring is its public doc.

    Both APIs are derived from these, so a field is an int, float, Decimal, bool, str, StrEnum or
    Model, a `tuple[X, ...]` of those, or any of them `| None`.
    """

    model_config = ConfigDict(
        frozen=True,
        strict=True,
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,
    )


def made_model(name: str, doc: str | None, fields: Json, base: type[Model] = Model) -> type[Model]:
    """A model with no source, for pydantic to spend no time searching for docstrings."""
    unsourced = {"use_attribute_docstrings": False}
    return create_model(
        name, __base__=base, __doc__=doc, __module__=__name__, __cls_kwargs__=unsourced, **fields
    )


def dump(model: Model) -> Json:
    """The model as JSON data, with every default filled in."""
    data: Json = model.__pydantic_serializer__.to_python(model, mode="json", by_alias=True)
    return data
