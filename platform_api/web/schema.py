"""Completes FastAPI's OpenAPI schema with what it cannot see: bodies, problems, credentials and WebSocket frames."""

from collections.abc import Sequence

from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic.alias_generators import to_camel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from platform_api.web.problems import MEDIA_TYPE, ProblemDocument
from platform_core.kube.kinds import Json

_REFERENCE = "#/components/schemas/{model}"


def operation_id(route: APIRoute) -> str:
    return to_camel(route.name)


def complete(schema: Json, cookie: str, frames: Sequence[tuple[type[BaseModel], JsonSchemaMode]]) -> Json:
    components = schema["components"]["schemas"]
    del components["HTTPValidationError"], components["ValidationError"]
    _, extra = models_json_schema([(ProblemDocument, "serialization"), *frames], ref_template=_REFERENCE)
    components |= extra["$defs"]
    problem = {MEDIA_TYPE: {"schema": {"$ref": _REFERENCE.format(model=ProblemDocument.__name__)}}}
    for operations in schema["paths"].values():
        for operation in operations.values():
            components |= operation.pop("x-definitions", {})
            operation["responses"].pop("422", None)
            operation["responses"]["default"] = {"description": "A problem", "content": problem}
    schema["components"] = {
        "schemas": dict(sorted(components.items())),
        "securitySchemes": {
            "token": {"type": "http", "scheme": "bearer"},
            "session": {"type": "apiKey", "in": "cookie", "name": cookie},
        },
    }
    schema["security"] = [{"token": []}, {"session": []}]
    return schema
