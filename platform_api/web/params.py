"""Parameters that mean the same on every route."""

from typing import Annotated

from fastapi import Header, Path, Query

from platform_api.web.problems import Problem

MAX_NOTE = 1000
MAX_NUMBER = 2**31 - 1

ProjectName = Annotated[str, Path(max_length=253)]
ClusterName = Annotated[str, Path(max_length=253)]
DryRun = Annotated[bool, Query(alias="dryRun", description="Change nothing, and answer with the plan.")]
Force = Annotated[bool, Query(description="Override a safety refusal, for one step. It is audited.")]
Note = Annotated[str, Query(max_length=MAX_NOTE, description="Why, for the history.")]
PlanToken = Annotated[str | None, Query(max_length=64, description="A plan's token: do exactly that, or nothing.")]
IfMatch = Annotated[str | None, Header(alias="If-Match", description="The ETag that this write is based on.")]

CLUSTER = "/projects/{project}/clusters/{name}"


def check_address(given_project: str | None, given_name: str | None, project: str, name: str) -> None:
    for field, given, addressed in (("name", given_name, name), ("namespace", given_project, project)):
        if given not in (None, addressed):
            raise Problem.of_field(f"metadata.{field}", f"the body says {given}, and the address says {addressed}")


def check_match(if_match: str | None, etag: str | None, what: str) -> None:
    """`etag` is None for what does not exist. A proxy that compresses makes tags weak, and shells eat quotes."""
    if if_match is None:
        return
    given = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if etag is None:
        raise Problem.of_field("If-Match", f"{what} does not exist", 412)
    if not given & {"*", etag.strip('"')}:
        raise Problem.of_field("If-Match", f"{what} has changed, and is now at {etag}; read it again", 412)
