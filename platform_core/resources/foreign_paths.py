"""The part of kubectl's JSONPath that leads to one value: fields, an index, and the first item with a given field."""

import re
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

MAX_TEXT = 1000

_KEY = "[A-Za-z0-9_-]+"
_STEP = rf"""\.({_KEY})|\['([^']+)'\]|\[([0-9]{{1,3}})\]|\[\?\(@\.({_KEY}) ?== ?"([^"]*)"\)\]"""
_PATH = rf"^\.(status|spec|metadata)({_STEP})+$"

Step = str | int | tuple[str, str]


def _checked(path: str) -> str:
    if not re.fullmatch(_PATH, path):
        raise ValueError(
            "begin with .status, .spec or .metadata, and go on with .field, ['a.field'], [0] or [?(@.type==\"Ready\")]"
        )
    return path


FieldPath = Annotated[str, Field(max_length=256, json_schema_extra={"pattern": _PATH}), AfterValidator(_checked)]


def text_at(obj: object, path: str | None) -> str | None:
    """None where the path leads to nothing, to a list or to an object. Nobody vouches for the shape of `obj`."""
    if path is None:
        return None
    for step in _steps(path):
        match step, obj:
            case str(key), dict(fields):
                obj = fields.get(key)
            case int(index), list(items) if index < len(items):
                obj = items[index]
            case (key, wanted), list(items):
                obj = next((each for each in items if isinstance(each, dict) and _text(each.get(key)) == wanted), None)
            case _:
                return None
    return _text(obj)


def _text(value: object) -> str | None:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value)[:MAX_TEXT] if isinstance(value, str | int | float) else None


@lru_cache(maxsize=1024)
def _steps(path: str) -> tuple[Step, ...]:
    found = re.findall(_STEP, path)
    return tuple(
        plain or quoted or (int(index) if index else (key, value)) for plain, quoted, index, key, value in found
    )
