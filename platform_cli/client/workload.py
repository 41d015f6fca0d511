"""`moorage workload` and `moorage tree`. A workload is created and changed with `apply`."""

import secrets
from collections.abc import Callable
from typing import Annotated

import typer

from platform_cli.client import options
from platform_cli.client.api import Api, connect, route
from platform_cli.client.exits import Code, Failure
from platform_cli.client.inside import Tail, print_log
from platform_cli.client.options import TIMEOUT, Note, Output, Project, Timeout, Wait, Yes
from platform_cli.client.output import Format, Json, confirm, plan_text, result, tell
from platform_cli.client.progress import Progress
from platform_cli.client.workload_progress import state, tree_lines, until, until_settled

app = typer.Typer(help="Scale, roll out, release, run and look into a workload.", no_args_is_help=True)

Workload = Annotated[str, typer.Argument(help="As `get workloads` lists it.", autocompletion=options.workloads)]
Pod = Annotated[str | None, typer.Argument(help="As `get pods` lists it. Default: the newest that has started.")]


@app.command()
def wait(workload: Workload, project: Project = None, timeout: Timeout = TIMEOUT, output: Output = Format.TEXT) -> None:
    """Wait until it is rolled out, or its Job has ended. Ends with 7 if it failed."""
    with connect(project) as api:
        _finish(api, workload, api.get(api.workload(workload)), True, timeout, output)


@app.command()
def scale(
    workload: Workload,
    replicas: Annotated[int, typer.Argument(min=0)],
    project: Project = None,
    wait: Wait = True,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Set how many pods a Deployment or a StatefulSet has."""
    with connect(project) as api:
        written = api.call("PATCH", api.workload(workload), {"spec": {"replicas": replicas}})
        _finish(api, workload, written, wait, timeout, output)


@app.command()
def rollout(
    workload: Workload,
    project: Project = None,
    note: Note = "",
    yes: Yes = False,
    wait: Wait = True,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Roll out the saved files, after showing the plan."""
    with connect(project) as api:
        written = _as_planned(api, workload, "POST", "/rollouts", {"note": note}, "Roll this out?", yes)
        _finish(api, workload, written, wait, timeout, output)


@app.command()
def undo(
    workload: Workload,
    to: Annotated[int | None, typer.Option(min=1, metavar="REVISION", help="Default: the one before.")] = None,
    project: Project = None,
    note: Note = "",
    yes: Yes = False,
    wait: Wait = True,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Go back to an earlier revision's pods and files. The saved files stay as they are."""
    with connect(project) as api:
        earlier = [each["revision"] for each in api.items(f"{api.workload(workload)}/rollouts") if not each["current"]]
        if to is None and not earlier:
            raise Failure(Code.REFUSED, f"{workload} has no earlier revision.")
        body = {"revision": to or earlier[0], "note": note}
        written = _as_planned(api, workload, "POST", "/rollouts", body, f"Go back to revision {body['revision']}?", yes)
        _finish(api, workload, written, wait, timeout, output)


@app.command()
def restart(
    workload: Workload,
    pod: Annotated[str | None, typer.Argument(help="Only this one, at once.")] = None,
    project: Project = None,
    yes: Yes = False,
    wait: Wait = True,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Replace its pods, as a rollout does."""
    with connect(project) as api:
        path = api.workload(workload)
        if pod:
            confirm(f"Delete the pod {pod}?", yes)
            return result(output, api.call("DELETE", path + route("pods", pod)), f"The pod {pod} is being deleted.")
        etag = api.get(path)["etag"]
        tell(plan_text(api.call("POST", f"{path}/restart", dryRun=True)))
        confirm(f"Restart {workload}?", yes)
        written = api.send("POST", f"{path}/restart", headers={"If-Match": etag}).json()
        return _finish(api, workload, written, wait, timeout, output)


@app.command()
def release(
    workload: Workload,
    canary: Annotated[int | None, typer.Option(min=1, metavar="N", help="N new pods share the traffic.")] = None,
    blue_green: Annotated[bool, typer.Option("--blue-green", help="A full set, with no traffic yet.")] = False,
    image: Annotated[str | None, typer.Option(help="Default: as it is.")] = None,
    env: Annotated[list[str] | None, typer.Option("--env", "-e", metavar="NAME=VALUE")] = None,
    project: Project = None,
    note: Note = "",
    yes: Yes = False,
    wait: Wait = True,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Start new pods beside a Deployment's own, with the saved files. Then `promote` or `abort`."""
    if bool(canary) == blue_green:
        raise Failure(Code.BAD_INPUT, "Give either --canary N or --blue-green.")
    if any("=" not in each for each in env or ()):
        raise Failure(Code.BAD_INPUT, "--env takes NAME=VALUE.")
    spec: Json = {"env": dict(each.split("=", 1) for each in env or ()), **({"image": image} if image else {})}
    body = {"strategy": "Canary" if canary else "BlueGreen", "replicas": canary, "spec": spec, "note": note}

    seen = False

    def started(now: Json) -> bool:
        nonlocal seen
        seen |= now["etag"] == written["etag"]  # Until then, the mirror may be behind.
        if seen and now["release"] is None:
            raise Failure(Code.REFUSED, "Somebody else has ended the release.")
        if seen and now["release"]["phase"] == "Failed":
            raise Failure(Code.FAILED, f"The release has failed: {now['release']['message']}. Mend it, or abort it.")
        return bool(seen and now["release"]["phase"] != "Starting")

    with connect(project) as api:
        written = now = _as_planned(api, workload, "PUT", "/release", body, "Start this release?", yes)
        if wait:
            now = until(api, api.workload(workload), written, Progress(timeout), started)
    result(output, now, _summary(now))


@app.command()
def promote(
    workload: Workload,
    hold: Annotated[bool, typer.Option("--hold", help="Blue-green: move the traffic, and keep the old pods.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Even if pods are not ready.")] = False,
    project: Project = None,
    yes: Yes = False,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Make the release the workload. If this is cut short, run it again."""
    with connect(project) as api:
        path, progress = api.workload(workload), Progress(timeout)

        def step(now: Json) -> Json:
            headers = {"If-Match": now["etag"]}
            answer = api.send("POST", f"{path}/release/promote", {"force": force}, json={"hold": hold}, headers=headers)
            return dict(answer.json())

        now = api.get(path)
        if now["release"]:
            tell(plan_text(api.call("POST", f"{path}/release/promote", {"hold": hold}, dryRun=True, force=force)))
            confirm(f"Promote the release of {workload}?", yes)
        else:
            tell(f"{workload} has no release: it has been promoted or aborted, or none was started.")
        now = step(now)
        if now["release"] and not hold:
            if not force:
                now = until_settled(api, path, now, progress)
            now = step(now)
        _finish(api, workload, now, not force, timeout, output)


@app.command()
def abort(workload: Workload, project: Project = None, output: Output = Format.TEXT) -> None:
    """Send all traffic to the old pods, and remove the release's."""
    with connect(project) as api:
        now = api.call("POST", f"{api.workload(workload)}/release/abort")
    result(output, now, _summary(now))


def _suspending(suspend: bool) -> Callable[..., None]:
    def command(workload: Workload, project: Project = None, output: Output = Format.TEXT) -> None:
        with connect(project) as api:
            now = api.call("PATCH", api.workload(workload), {"spec": {"suspend": suspend}})
        result(output, now, _summary(now))

    return command


app.command("suspend", help="Stop a Job's pods, or a CronJob's schedule.")(_suspending(True))
app.command("resume", help="Let a suspended Job or CronJob go on.")(_suspending(False))


@app.command()
def run(
    workload: Workload,
    project: Project = None,
    wait: Wait = True,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Run a CronJob now. Ends with 7 if that run fails."""
    with connect(project) as api:
        path, progress, listed = f"{api.workload(workload)}/runs", Progress(timeout), False
        started = api.call("POST", path, {"id": secrets.token_hex(4)})

        def ended() -> Json | None:
            nonlocal listed
            now = next((each for each in api.items(path) if each["uid"] == started["uid"]), None)
            if now is None and listed:
                raise Failure(Code.NOT_FOUND, f"{started['name']} was deleted before it was seen to end.")
            listed = now is not None
            progress.show(started["name"], state(now["status"]) if now else "not listed")
            return now if now and now["status"]["phase"] != "Running" else None

        last = progress.until(ended) if wait else started
    result(output, last, f"{last['name']}: {state(last['status'])}")
    if last["status"]["phase"] == "Failed":
        raise Failure(Code.FAILED, f"The run failed. See `moorage workload logs {workload}`.")


@app.command()
def logs(
    workload: Workload,
    pod: Pod = None,
    project: Project = None,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on until the container ends.")] = False,
    previous: Annotated[bool, typer.Option("--previous", help="Of the container before its last restart.")] = False,
    tail: Tail = 1000,
) -> None:
    """Print a pod's log."""
    with connect(project) as api:
        print_log(api, f"{_pod(api, workload, pod)}/logs", follow=follow, previous=previous, tail=tail)


@app.command()
def shell(workload: Workload, pod: Pod = None, project: Project = None) -> None:
    """Open a shell in a pod, and end with its exit code. The image must have `sh`."""
    from platform_cli.client.terminal import attach

    with connect(project) as api:
        raise typer.Exit(attach(api, _pod(api, workload, pod), None))


@app.command()
def purge(
    kind: Annotated[str, typer.Argument(help="As `get leftovers` lists it.")],
    name: str,
    project: Project = None,
    yes: Yes = False,
    output: Output = Format.TEXT,
) -> None:
    """Delete a volume or an orphan that a workload has left."""
    with connect(project) as api:
        path = route("projects", api.project, "leftovers", kind, name)
        for warning in api.call("DELETE", path, dryRun=True)["warnings"]:
            tell(f"Warning: {warning}")
        confirm(f"Delete the {kind} {api.project}/{name}?", yes)
        result(output, api.call("DELETE", path), f"The {kind} {api.project}/{name} is being deleted.")


def tree(
    name: Annotated[str, typer.Argument(help="A cluster or a workload.", autocompletion=options.clusters)],
    project: Project = None,
    output: Output = Format.TEXT,
) -> None:
    """Show what a cluster or a workload owns."""
    with connect(project) as api:
        found = api.get(f"{api.cluster_or_workload(name)}/tree")
    unowned = ["Without an owner:", *tree_lines(found["unowned"], 1)] if found["unowned"] else []
    result(output, found, "\n".join([*tree_lines([found["root"]]), *unowned]))


def _as_planned(api: Api, workload: str, method: str, address: str, body: Json, question: str, yes: bool) -> Json:
    """If anything changes while it asks, the server refuses."""
    path = api.workload(workload) + address
    plan = api.call(method, path, body, dryRun=True)
    tell(plan_text(plan))
    if plan["changed"] and not plan["blockers"]:
        confirm(question, yes)
    return api.call(method, path, body | {"token": plan["token"]})


def _finish(api: Api, workload: str, written: Json, wait: bool, timeout: int, output: Format) -> None:
    now = until_settled(api, api.workload(workload), written, Progress(timeout)) if wait else written
    result(output, now, _summary(now))


def _summary(now: Json) -> str:
    release = f"\nIts release is {state(now['release'])}" if now["release"] else ""
    return f"{now['kind']} {now['metadata']['name']} is {state(now['status'])}{release}"


def _pod(api: Api, workload: str, pod: str | None) -> str:
    path = api.workload(workload)
    if pod is None:
        pods = [each for each in api.items(f"{path}/pods") if each["phase"] not in ("Pending", "Terminating")]
        if not pods:
            raise Failure(Code.REFUSED, f"{workload} has no pod that has started.")
        pod = str(pods[0]["name"])
        tell(f"Pod {pod}")
    return path + route("pods", pod)
