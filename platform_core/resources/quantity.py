"""Kubernetes quantities, and the CPU and memory of a member."""

import math
import re
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, WithJsonSchema, model_validator

from platform_core.resources.base import Input, rule

_UNITS = {"": Decimal(1), "m": Decimal("0.001")}
_UNITS |= {unit: Decimal(1000) ** power for power, unit in enumerate(("k", "M", "G", "T", "P", "E"), 1)}
_UNITS |= {unit: Decimal(1024) ** power for power, unit in enumerate(("Ki", "Mi", "Gi", "Ti", "Pi", "Ei"), 1)}
_QUANTITY = re.compile(r"([0-9]*\.?[0-9]+(?:[eE][0-9]+)?)([A-Za-z]*)")

_POSITIVE = r"(0*[1-9][0-9]{0,14}(\.[0-9]{1,3})?|0*\.([1-9][0-9]{0,2}|0[1-9][0-9]?|00[1-9]))"
_CORES = rf"^{_POSITIVE}m?$"
_BYTES = rf"^{_POSITIVE}([kMGTP]|[KMGTP]i)?$"


@lru_cache(maxsize=1024)
def amount(quantity: str) -> Decimal:
    """The value of a quantity, in bytes or cores."""
    match = _QUANTITY.fullmatch(quantity)
    if match is None or match[2] not in _UNITS:
        raise ValueError(f"{quantity!r} is not a quantity")
    return Decimal(match[1]) * _UNITS[match[2]]


def byte_count(quantity: str) -> int:
    return math.ceil(amount(quantity))


def _spelled(pattern: str, hint: str) -> BeforeValidator:
    spelled = re.compile(pattern).fullmatch

    def check(value: object) -> str:
        if not spelled(str(value)) or amount(str(value)) >= 2**63:
            raise ValueError(f"{value!r} is not {hint}")
        return str(value)

    return BeforeValidator(check)


def _schema(pattern: str) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 1}, {"type": "string", "pattern": pattern}]})


Cores = Annotated[str, _spelled(_CORES, "a number of cores above zero, such as 2 or 500m"), _schema(_CORES)]
Bytes = Annotated[str, _spelled(_BYTES, "a size above zero, such as 512Mi or 10Gi"), _schema(_BYTES)]

Resource = Literal["cpu", "memory"]
RESOURCES: tuple[Resource, ...] = ("cpu", "memory")


class Amounts(Input):
    cpu: Cores | None = None
    memory: Bytes | None = None

    def of(self, resource: Resource) -> str | None:
        return self.cpu if resource == "cpu" else self.memory

    def over(self, base: Self) -> Self:
        if not (self.cpu or self.memory):
            return base
        return type(self)(cpu=self.cpu or base.cpu, memory=self.memory or base.memory)


class Resources(Input):
    """CPU and memory for the `engine` container."""

    model_config = ConfigDict(
        json_schema_extra={
            "x-kubernetes-validations": [
                dict(
                    rule(
                        f"!has(self.requests) || !has(self.requests.{name}) || !has(self.limits)"
                        f" || !has(self.limits.{name})"
                        f" || !quantity(string(self.requests.{name}))"
                        f".isGreaterThan(quantity(string(self.limits.{name})))",
                        f"the {name} request is above its limit",
                        f".requests.{name}",
                    )
                )
                for name in RESOURCES
            ]
        }
    )

    requests: Amounts = Amounts()
    limits: Amounts = Amounts()

    @model_validator(mode="after")
    def _requests_fit(self) -> Self:
        if excess := self.excess():
            raise ValueError(excess)
        return self

    @classmethod
    def of_memory(cls, size: str, cpu: str = "50m") -> Self:
        """All of the memory is requested, and the CPU has no limit."""
        return cls(requests=Amounts(cpu=cpu, memory=size), limits=Amounts(memory=size))

    def excess(self) -> str | None:
        """Says which request is above its limit, if one is."""
        for name in RESOURCES:
            request, limit = self.requests.of(name), self.limits.of(name)
            if request and limit and amount(request) > amount(limit):
                return f"the {name} request ({request}) is above its limit ({limit})"
        return None

    def over(self, base: Self) -> Self:
        """These values, and `base` for the rest. The result is not validated: ask for its `excess`."""
        if not (self.requests.cpu or self.requests.memory or self.limits.cpu or self.limits.memory):
            return base
        return self.model_copy(
            update={"requests": self.requests.over(base.requests), "limits": self.limits.over(base.limits)}
        )

    def with_defaults(self, defaults: Self) -> Self:
        """Like `over`, but a default gives way to what the user said, so that the result is always valid."""
        merged = self.over(defaults)
        if not merged.excess():
            return merged
        requests, limits = merged.requests.wire(), merged.limits.wire()
        for name in RESOURCES:
            if name in requests and name in limits and amount(requests[name]) > amount(limits[name]):
                requests[name] = limits[name] = self.requests.of(name) or limits[name]
        return self.model_validate({"requests": requests, "limits": limits})

    @property
    def memory(self) -> int:
        """The bytes that the engine may count on."""
        return byte_count(self.limits.memory or self.requests.memory or "0")

    def meaning(self) -> list[int | None]:
        """Equal for every spelling of the same amounts."""
        values = [side.of(name) for side in (self.requests, self.limits) for name in RESOURCES]
        return [
            math.ceil(amount(value) * scale) if value else None
            for value, scale in zip(values, (1000, 1) * 2, strict=True)
        ]
