"""What every stored value has in common."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Self, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
)
from pydantic_core import PydanticSerializationError

from rules.errors import Refusal, quote
from rules.formula import Formula
from rules.language import tr
from rules.numbers import LARGEST

_LONGEST_REMEMBERED = 10_000

Number = Annotated[int, Field(ge=-LARGEST, le=LARGEST)]
"""A number that someone could have typed."""

Id = Annotated[int, Field(ge=0, lt=2**63)]
"""One of our ids, or a time in seconds: anything that SQLite holds as a number."""

Snowflake = Annotated[Id, PlainSerializer(str, when_used="json")]
"""One of Discord's ids. In JSON it is text, since many programs would round so long a number."""


def _as_it_is(value: object) -> object:
    return value


PAUSE = AfterValidator(_as_it_is)
"""For each item of what can be very long. pydantic lets other threads run only in Python code."""


def _formula(text: str) -> str:
    return str(Formula.of(text))


FormulaText = Annotated[str, Field(max_length=10_000), AfterValidator(_formula)]
"""A formula as `rules.formula.Formula` writes it."""


def plain_fraction(stored: object) -> Fraction:
    """Read `5/2`. An exponent is refused: Python would take hours to spell out 1e999999999."""
    if not re.fullmatch(r"-?\d{1,999}(/[1-9]\d{0,999})?", str(stored)):
        raise ValueError("must be a whole number or a fraction, such as 5/2")
    return Fraction(str(stored))


Tally = Annotated[Fraction, BeforeValidator(plain_fraction)]
"""An exact amount that actions add to."""


class Frozen(BaseModel):
    """A value that is stored as JSON and never changed in place."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def __deepcopy__(self, memo: object = None) -> Self:
        """Return the value itself. pydantic would copy a default for every value that it reads."""
        return self

    def updated(self, **changes: object) -> Self:
        """A copy with some fields changed. A name that is no field's is a slip of ours."""
        fields = self.__dict__ | changes
        if len(fields) > len(self.__dict__):
            unknown = ", ".join(sorted(changes.keys() - self.__dict__.keys()))
            raise TypeError(f"{type(self).__name__} has no field {unknown}")
        # This is how pickle makes a copy. `model_copy` takes three times as long.
        copy = object.__new__(type(self))
        copy.__setstate__(
            {
                "__dict__": fields,
                "__pydantic_fields_set__": self.__pydantic_fields_set__,
                "__pydantic_extra__": None,
                "__pydantic_private__": None,
            }
        )
        return copy

    def fields_unlike(self, other: BaseModel) -> set[str]:
        """The fields in which another value of its type differs."""
        theirs = other.__dict__
        return {
            name
            for name, value in self.__dict__.items()
            if value is not theirs[name] and value != theirs[name]
        }

    @classmethod
    def loaded(cls, body: str) -> Self:
        """The value of some stored JSON. A short one that has been met lately is not read again."""
        if len(body) > _LONGEST_REMEMBERED:
            return cls.model_validate_json(body)
        return cast("Self", _remembered(cls, body))

    def stored(self, *, checked: bool = False) -> str:
        """The JSON to store. `updated` checks nothing, so unless `checked` it is read back."""
        try:
            body = self.model_dump_json(exclude_defaults=True, warnings=False)
            if not checked:
                self.loaded(body)
        except PydanticSerializationError:
            raise Refusal(tr("That has a broken character in it. Type it again.")) from None
        except ValidationError as invalid:
            raise Refusal(
                tr("I cannot store that. {fault} Try another value.", fault=fault(invalid))
            ) from None
        return body


@lru_cache(maxsize=256)
def _remembered(kind: type[Frozen], body: str) -> Frozen:
    return kind.model_validate_json(body)


def fault(invalid: ValidationError) -> str:
    """A sentence on the first value that a model refused."""
    error = invalid.errors()[0]
    return tr(
        "At {place}: {fault}.",
        place=quote(".".join(map(str, error["loc"]))),
        fault=error["msg"][:200],
    )
