"""What all resource models share: camelCase on the wire, and hashes of meaning."""

import hashlib
from typing import Any

import orjson
from pydantic import BaseModel, ConfigDict, ValidationError, ValidatorFunctionWrapHandler, WrapValidator
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    """Something that Moorage wrote. Unknown fields are ignored, since a later release may have written them."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        frozen=True,
        json_schema_serialization_defaults_required=True,
        use_attribute_docstrings=True,
    )

    def wire(self) -> dict[str, Any]:
        """As Kubernetes stores it."""
        return self.model_dump(mode="json", exclude_none=True)


class Input(Model):
    """Something that a person wrote. An unknown field is a mistake, and is refused."""

    model_config = ConfigDict(extra="forbid")

    def given(self) -> dict[str, Any]:
        """Only what differs from the defaults, as a person would have written it."""
        return self.model_dump(mode="json", exclude_defaults=True)


def in_words(expected: str) -> WrapValidator:
    """Put after a pattern, it says what was expected in place of the regular expression."""

    def check(value: object, inner: ValidatorFunctionWrapHandler) -> object:
        try:
            return inner(value)
        except ValidationError as error:
            if error.errors()[0]["type"] == "string_pattern_mismatch":
                raise ValueError(f"{value!r} is not {expected}") from None
            raise

    return WrapValidator(check)


def fingerprint(*meaning: object) -> str:
    """A short hash of JSON values. Pods are stamped with these, so a change to this function would restart them all."""
    return hashlib.sha256(orjson.dumps(meaning, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]


def rule(expression: str, message: str, field: str | None = None) -> dict[str, str]:
    """One entry of `x-kubernetes-validations`."""
    return {"rule": expression, "message": message} | ({"fieldPath": field} if field else {})
