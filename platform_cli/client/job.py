"""`moorage job`. A job is submitted with `apply`."""

from typing import Annotated

import typer

from platform_cli.client import options
from platform_cli.client.api import Api, connect, route
from platform_cli.client.exits import Code, Failure
from platform_cli.client.inside import Tail, print_log
from platform_cli.client.options import TIMEOUT, Output, Project, Timeout, Wait, Yes
from platform_cli.client.output import Format, Json, confirm, result
from platform_cli.client.progress import Progress

app = typer.Typer(help="Follow or cancel a job.", no_args_is_help=True)

Job = Annotated[str, typer.Argument(help="As `get jobs` lists it.", autocompletion=options.jobs)]

_UNFINISHED = ("Pending", "Running")


@app.command()
def wait(job: Job, project: Project = None, timeout: Timeout = TIMEOUT, output: Output = Format.TEXT) -> None:
    """Wait until it ends. Ends with 7 if it failed or was cancelled."""
    with connect(project) as api:
        path = _path(api, job)
        ended = until_ended(api, path, api.get(path), Progress(timeout))
    result(output, ended, f"Job {job}: {_state(ended)}")
    require_success(ended)


@app.command()
def logs(
    job: Job,
    project: Project = None,
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="Wait for the driver, and go on until it ends.")
    ] = False,
    tail: Tail = 1000,
    timeout: Timeout = TIMEOUT,
) -> None:
    """Print its driver's log, which is kept after it has ended."""
    with connect(project) as api:
        path, progress = _path(api, job), Progress(timeout)

        def started() -> Json | None:
            try:
                api.send("GET", f"{path}/logs", {"tail": 0})
            except Failure as failure:
                if failure.code is not Code.REFUSED:
                    raise
                progress.show(job, str(failure))
                return None
            return {}

        if follow:
            progress.until(started)
        print_log(api, f"{path}/logs", follow=follow, tail=tail)


@app.command()
def cancel(
    job: Job,
    project: Project = None,
    yes: Yes = False,
    wait: Wait = True,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Stop it for good. Its state and log are kept."""
    with connect(project) as api:
        path = _path(api, job)
        shown = api.send("GET", path)
        found = shown.json()
        if found["status"]["phase"] in _UNFINISHED and not found["spec"]["cancel"]:
            confirm(f"Cancel the job {api.project}/{job}? It cannot be resumed.", yes)
            found = api.send("POST", f"{path}/cancel", headers={"If-Match": shown.headers["etag"]}).json()
        if wait:
            found = until_ended(api, path, found, Progress(timeout))
    ended = found["status"]["phase"] not in _UNFINISHED
    result(output, found, f"Job {job}: {_state(found) if ended else 'being cancelled'}")


def until_ended(api: Api, path: str, job: Json, progress: Progress) -> Json:
    name, uid = job["metadata"]["name"], job["metadata"]["uid"]
    listed = False

    def look() -> Json | None:
        nonlocal listed
        now = None
        try:
            now = api.get(path)
        except Failure as failure:
            if failure.code is not Code.NOT_FOUND:
                raise
        if now is None or now["metadata"]["uid"] != uid:
            if listed:
                raise Failure(Code.NOT_FOUND, f"{name} was deleted before it was seen to end.")
            progress.show(name, "not listed")  # The mirror may not have it yet.
            return None
        listed = True
        progress.show(name, _state(now))
        progress.show("site", "its mirror is behind, so this may be out of date" if now["stale"] else "")
        return None if now["status"]["phase"] in _UNFINISHED else now

    return progress.until(look)


def require_success(job: Json) -> None:
    if job["status"]["phase"] != "Succeeded":
        name, project = job["metadata"]["name"], job["metadata"]["namespace"]
        advice = f" See `moorage job logs {name} -p {project}`." if job["status"]["logSecret"] else ""
        raise Failure(Code.FAILED, f"The job {name} did not succeed: {_state(job)}.{advice}")


def _path(api: Api, job: str) -> str:
    return route("projects", api.project, "jobs", job)


def _state(job: Json) -> str:
    status = job["status"]
    return f"{status['phase']} ({status['message']})" if status["message"] else str(status["phase"])
