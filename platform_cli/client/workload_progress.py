"""Waiting for Kubernetes' controllers, and drawing what they own."""

from collections.abc import Callable, Iterable, Iterator

from platform_cli.client.api import Api
from platform_cli.client.exits import Code, Failure
from platform_cli.client.output import Json
from platform_cli.client.progress import Progress

KINDS = ("Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob")


def until(api: Api, path: str, written: Json, progress: Progress, done: Callable[[Json], bool]) -> Json:
    """Only a workload that is at least as new as `written` is judged."""
    name, uid, generation = (written["metadata"][key] for key in ("name", "uid", "generation"))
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
                raise Failure(Code.NOT_FOUND, f"{name} was deleted before it was seen to settle.")
            progress.show(name, "not listed")  # The mirror may not have it yet.
            return None
        listed = True
        if now["metadata"]["generation"] < generation or not now["status"]["observed"]:
            return None
        progress.show(name, state(now["status"]))
        progress.show("release", state(now["release"]) if now["release"] else "")
        progress.show("site", "its mirror is behind, so this may be out of date" if now["stale"] else "")
        return now if done(now) else None

    return progress.until(look)


def until_settled(api: Api, path: str, written: Json, progress: Progress) -> Json:
    """Until its pods are rolled out, or its Job has ended. A CronJob has nothing to wait for."""

    def settled(now: Json) -> bool:
        name, status = now["metadata"]["name"], now["status"]
        if status["phase"] in ("Failed", "Deleting"):
            raise Failure(Code.FAILED, f"{name} is {state(status)}")
        if now["kind"] == "Job" and status["phase"] == "Suspended":
            raise Failure(Code.HELD, f"{name} is suspended.")
        return now["kind"] == "CronJob" or status["phase"] in ("Ready", "Succeeded")

    return until(api, path, written, progress, settled)


def state(status: Json) -> str:
    return ": ".join(filter(None, [status["phase"], status["message"]]))


def tree_lines(objects: Iterable[Json], depth: int = 0) -> Iterator[str]:
    for each in objects:
        remarks = ", ".join(filter(None, [each["state"], "being deleted" if each["deleting"] else ""]))
        yield f"{'  ' * depth}{each['kind']} {each['name']}" + (f" ({remarks})" if remarks else "")
        yield from tree_lines(each["children"], depth + 1)
