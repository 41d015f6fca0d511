"""Calls to the REST API. Whatever goes wrong with one becomes a Failure."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, quote, urlsplit

from platform_cli.client.exits import Code, Failure
from platform_cli.client.output import Json
from platform_cli.client.profile import Profile, current

if TYPE_CHECKING:
    import ssl

    import httpx

SECONDS = 30.0
_CODES = {
    **dict.fromkeys((400, 413, 415, 422), Code.BAD_INPUT),
    **dict.fromkeys((401, 403), Code.DENIED),
    **dict.fromkeys((404, 410), Code.NOT_FOUND),
    **dict.fromkeys((409, 412), Code.REFUSED),
    **dict.fromkeys((429, 502, 503, 504), Code.UNAVAILABLE),
}


def route(*names: str) -> str:
    """Each name stays one segment: the cluster `..` must not be the address of its project."""
    if wrong := [name for name in names if name in ("", ".", "..") or "/" in name]:
        raise Failure(Code.BAD_INPUT, f"{wrong[0]!r} is not a name.")
    return "".join(f"/{quote(name, safe='', errors='replace')}" for name in names)


def refusal(status: int, body: bytes) -> Failure:
    code = _CODES.get(status, Code.ERROR)
    try:
        problem = json.loads(body)
        message, blockers = str(problem["detail"]), problem["blockers"]
    except (ValueError, LookupError, TypeError):
        return Failure(code, f"The server answered {status}, and not as Moorage does. Check its address.")
    if blockers:
        # The detail repeats the blockers, and gives its advice in terms of HTTP.
        head = message.partition(blockers[0])[0].rstrip(": ") if blockers[0] in message else message
        tail = message.rpartition(blockers[-1])[2].lstrip(".;: ") if blockers[-1] in message else ""
        advice = f"{tail[0].upper()}{tail[1:].replace('?force=true', '--force')}. " if tail else ""
        if "--force" not in advice:
            advice += "--force overrides this." if problem["forcible"] else "--force does not override this."
        message = "\n".join([f"{head or 'Refused'}:", *(f"  - {blocker}" for blocker in blockers), advice.rstrip()])
    return Failure(code, message, next((cause["field"] for cause in problem["errors"]), ""))


class Api:
    def __init__(self, profile: Profile, seconds: float = SECONDS) -> None:
        import httpx

        self.profile = profile
        self.headers = {"Authorization": f"Bearer {profile.token}"} if profile.token else {}
        self.tls = _tls(profile)
        self._http = httpx.Client(
            base_url=f"{profile.url}/api/v1", headers=self.headers, timeout=seconds, verify=self.tls or True
        )

    def close(self) -> None:
        self._http.close()

    @property
    def project(self) -> str:
        if not self.profile.project:
            raise Failure(Code.BAD_INPUT, "Name a project with -p or MOORAGE_PROJECT, or log in with --project.")
        return self.profile.project

    def cluster(self, name: str) -> str:
        return route("projects", self.project, "clusters", name)

    def workload(self, name: str) -> str:
        return route("projects", self.project, "workloads", name)

    def cluster_or_workload(self, name: str) -> str:
        """No name is both."""
        for path in (self.cluster(name), self.workload(name)):
            try:
                self.send("GET", path)
                return path
            except Failure as failure:
                if failure.code is not Code.NOT_FOUND:
                    raise
        raise Failure(Code.NOT_FOUND, f"project {self.project} has no cluster {name}, and no such workload")

    def send(self, method: str, path: str, query: Json | None = None, **options: Any) -> "httpx.Response":
        with self.stream(method, path, query, **options) as response:
            response.read()
        return response

    @contextlib.contextmanager
    def stream(self, method: str, path: str, query: Json | None = None, **options: Any) -> Iterator["httpx.Response"]:
        import httpx

        given = {key: value for key, value in (query or {}).items() if value is not None and value is not False}
        try:
            with self._http.stream(method, path, params=given, **options) as response:
                if not response.is_success:
                    failure = refusal(response.status_code, response.read())
                    if response.status_code == 401 and self.profile.token:
                        raise Failure(Code.DENIED, f"{self.profile.url} does not accept the token. Log in again.")
                    raise failure
                yield response
        except httpx.RequestError as error:
            sent = method != "GET" and not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            doubt = " The request may have been carried out all the same." if sent else ""
            raise self.unreachable(error, doubt) from None

    def unreachable(self, error: Exception, more: str = "") -> Failure:
        cause = (str(error) or type(error).__name__).rstrip(".")
        if "CERTIFICATE_VERIFY_FAILED" in cause:
            more = " If it has a private authority, name that with `login --ca-file` or MOORAGE_CA_FILE."
        return Failure(Code.UNAVAILABLE, f"No answer from {self.profile.url}: {cause}.{more}")

    def call(self, method: str, path: str, body: Json | None = None, **query: object) -> Json:
        response = self.send(method, path, query, json=body)
        try:
            answer: Json = response.json()
        except ValueError:
            raise refusal(response.status_code, b"") from None
        return answer

    def get(self, path: str, **query: object) -> Json:
        return self.call("GET", path, None, **query)

    def items(self, path: str, **query: object) -> list[Json]:
        """Of every page. Only the query of `next` is used, so the token goes to no other address."""
        page = self.get(path, **query)
        items: list[Json] = page["items"]
        while page["next"]:
            page = self.get(path, **dict(parse_qsl(urlsplit(page["next"]).query)))
            items += page["items"]
        return items

    def member(self, name: str, *, or_cluster: bool = False) -> str:
        """A member's address. With `or_cluster`, a cluster's name stands for its leader, or else its first member."""
        clusters = self.items(route("projects", self.project, "clusters"))
        members = {cluster["metadata"]["name"]: cluster["status"]["members"] for cluster in clusters}
        for cluster, its in members.items():
            if any(member["name"] == name for member in its):
                return self.cluster(cluster) + route("members", name)
        if not members.get(name):
            raise Failure(Code.NOT_FOUND, f"project {self.project} has no member {name}")
        if not or_cluster:
            names = ", ".join(member["name"] for member in members[name])
            raise Failure(Code.BAD_INPUT, f"{name} is a cluster. Name one of its members: {names}.")
        return self.cluster(name) + route("members", max(members[name], key=lambda member: member["leader"])["name"])


def connect(project: str | None, seconds: float = SECONDS) -> contextlib.closing[Api]:
    profile = current()
    return contextlib.closing(Api(profile if project is None else replace(profile, project=project), seconds))


def _tls(profile: Profile) -> "ssl.SSLContext | None":
    import ssl

    if not profile.url.startswith("https:"):
        return None
    try:
        return ssl.create_default_context(cafile=profile.ca_file)
    except OSError as error:
        raise Failure(Code.BAD_INPUT, f"No certificate can be read from {profile.ca_file}: {error.strerror}") from None
