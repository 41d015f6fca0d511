"""Lists."""

import base64
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query, Request
from pydantic import ConfigDict, Field, StringConstraints, TypeAdapter

from platform_api.web.problems import Problem
from platform_core.db.mirror import PageKey
from platform_core.resources.base import Model

T = TypeVar("T")

_Name = Annotated[str, StringConstraints(pattern=r"^[ -~]*$")]
BY_NAME: TypeAdapter[PageKey] = TypeAdapter(tuple[_Name, _Name, _Name])
"""The key of a list that is in the mirror's own order."""


class Page(Model, Generic[T]):
    # pydantic would look for the docstrings of each Page[...] in the source of the route that names it.
    model_config = ConfigDict(use_attribute_docstrings=False)

    items: list[T]
    next: str | None = Field(default=None, description="The path and query of the next page.")
    cursor: int = Field(description="Where to join the stream. Of several pages, take the first one's.")


@dataclass
class PageRequest:
    request: Request
    limit: Annotated[int, Query(ge=1, le=1000)] = 500
    page: Annotated[str | None, Query(max_length=2000, description="As found in `next`.")] = None

    def after(self, key: TypeAdapter[T]) -> T | None:
        """The key of the item that the last page ended with."""
        try:
            return key.validate_json(base64.urlsafe_b64decode(self.page)) if self.page else None
        except ValueError:
            raise Problem.of_field("page", "this did not come from a list's `next`") from None

    def link(self, key: TypeAdapter[T], last: T | None) -> str | None:
        if last is None:
            return None
        url = self.request.url.include_query_params(page=base64.urlsafe_b64encode(key.dump_json(last)).decode())
        return f"{url.path}?{url.query}"


Paging = Annotated[PageRequest, Depends()]
