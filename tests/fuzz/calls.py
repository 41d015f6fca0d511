"""From what Schemathesis generates to a request that goes deep into the API, and that can do no harm."""

import json
import re
from dataclasses import dataclass, field, replace
from urllib.parse import quote, unquote

from tests.api.harness import Person, database
from tests.config.archives import zipped
from tests.fuzz.world import COPY, IDLE, JOB

NO_BODY = object()

_FOR_REAL = {"saveFile", "uploadArchive", "startRollout", "continueRollout", "putCluster", "patchCluster"}
_FOR_REAL |= {"backUp", "rotatePassword", "runCommand", "cancelCommand", "createToken"}
_FOR_REAL |= {"putUser", "putGroup", "putGrant", "putProject", "putQuota", "createSilence"}
_FOR_REAL |= {"saveWorkloadFile", "uploadWorkloadArchive"}
"""These write to what is the world's own, whose clusters are paused. Every other write is a dry run."""

ODD = ["", " ", "\0", "a\n", "..", "a/b", "%", "\\", "'", "-1", "²", "İ", "\U0010ffff", "a" * 253, "é" * 1100, "9" * 30]
ODD += ["1e999", "9999999999Ei", "999999999999d", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"]
ODD += [0, -1, 2**31 - 1, 2**31, 2**63 - 1, 1e-9, None, True, [], [None], {}, {"": None}]
"""The edges of the layers below the routes, of which a schema says nothing."""

PINNED = {"endpoint", "kubeconfig", "prometheusUrl", "alertmanagerUrl"}
"""The fields that tell the API where to connect. No generated value ever reaches them."""


@dataclass(frozen=True)
class Call:
    path: dict
    query: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    body: object = NO_BODY


def sample(world, operation):
    """A request that the operation has nothing against."""
    name, id_ = world.name, operation.definition.raw["operationId"]
    by_route = {
        "/workloads": "nightly" if "/runs" in operation.path else "web",
        "/leftovers": "workload-d-gone-0",
        "/foreign-kinds": world.foreign.name,
        "/foreign": "one",
        "/members": "db",
        "/metrics": "db",
        "/charts": "db",
        "/commands": "kafka",
        "/databases": "db",
        "/clusters": "scratch" if id_ in ("putCluster", "patchCluster") else "cache",
        "/backups": "complete" if id_ == "restoreBackup" else "pending",
        "/jobs": "new" if id_ == "putJob" else "waiting",
        "/engines": "redis",
        "/sites": world.site if id_ == "getSite" else name,
        "/groups": name,
    }
    known = {
        "project": f"{name}-empty" if id_ in ("deleteProject", "putQuota") else name,
        "name": next((value for route, value in by_route.items() if route in operation.path), world.user),
        "member": "db-redis-0",
        "path": "extra.conf" if id_ == "deleteFile" else "redis.conf",
        "kind": "PersistentVolumeClaim" if "/leftovers" in operation.path else "users",
        "pod": world.pod,
        "foreign_kind": world.foreign.name,
        "id": world.token,
        "silence_id": world.silence,
        "command": "Rebalance",
        "chart": world.chart,
        "volume": "left",
    }
    bodies = {
        "login": {"username": world.user, "password": Person.password},
        "changePassword": {"oldPassword": Person.password, "newPassword": Person.password * 2},
        "createToken": {"name": "made"},
        "putGrant": {"level": "operator"},
        "patchEngine": {"paused": False},
        "putSite": {"kubeconfig": "token"},
        "putCluster": {"kind": "RedisCluster", "spec": {}},
        "patchCluster": {"spec": {}},
        "putJob": JOB,
        "putWorkload": {"kind": "Deployment", "spec": {"image": "a"}},
        "patchWorkload": {"spec": {}},
        "startRelease": {"strategy": "Canary", "spec": {"image": "a"}},
        "putForeignKind": world.foreign.registration(),
        "putForeignObject": world.foreign.object("one", size=2),
        "patchForeignObject": {"spec": {}},
        "restoreBackup": COPY,
        "putBackupLocation": {"bucket": "fuzz", "accessKey": "fuzz", "secretKey": "fuzz"},
        "createDatabase": database(name, "new", **IDLE),
        "putDatabase": {"spec": IDLE},
        "patchDatabase": {"spec": {}},
        "createSilence": {"project": name, "duration": "1h", "reason": "fuzz"},
        "saveFile": b"timeout 3\n",
        "uploadArchive": zipped(("a.conf", b"1")),
        "saveWorkloadFile": b"timeout 3\n",
        "uploadWorkloadArchive": zipped(("a.conf", b"1")),
    }
    return Call(
        path={parameter.name: known[parameter.name] for parameter in operation.path_parameters},
        query={"schedule": "0 2 * * *"} if id_ == "nextRuns" else {},
        body=bodies.get(id_, {}) if operation.body else NO_BODY,
    )


def blended(good, made, chance):
    """One wrong value hides all the others. So a few of the generated ones go into the sample, and seldom all."""
    if chance.random() < 0.2:
        return replace(made, path=good.path) if chance.random() < 0.5 else made
    body = good.body if made.body is NO_BODY else _mixed(good.body, made.body, chance)
    query = good.query | {key: value for key, value in made.query.items() if chance.random() < 0.4}
    path = {key: made.path.get(key, value) if chance.random() < 0.05 else value for key, value in good.path.items()}
    call = Call(path, query, made.headers if chance.random() < 0.1 else {}, body)
    parts = [part for part in ("path", "query", "body") if isinstance(getattr(call, part), dict)]
    part = chance.choice(parts[-1:] * 2 + parts)
    return replace(call, **{part: _with_odd(getattr(call, part), chance)}) if chance.random() < 0.4 else call


def _with_odd(value, chance):
    if isinstance(value, list) and value:
        return [_with_odd(value[0], chance), *value[1:]]
    if isinstance(value, dict):
        key = chance.choice(sorted(value, key=str)) if value else None
        return value | {key: _with_odd(value[key], chance)} if value else value
    return chance.choice(ODD)


def _mixed(good, made, chance):
    if not isinstance(made, dict) or not made:
        return made
    good = good if isinstance(good, dict) else {}
    keys = ["spec"] if "spec" in made and chance.random() < 0.8 else chance.choices(sorted(made, key=str), k=2)
    # Below the sample's own fields, an object stays whole, or it would lack what it requires.
    return good | {key: _mixed(good[key], made[key], chance) if key in good else made[key] for key in keys}


def harmless(call, good, operation, elsewhere):
    id_, query, body = operation.definition.raw["operationId"], call.query, call.body
    real = id_ in _FOR_REAL and call.path == good.path
    if id_ in ("putCluster", "patchCluster"):
        real = real and isinstance(body, dict) and isinstance(body.get("spec"), dict)
        body = body | {"spec": body["spec"] | {"paused": True}} if real else body
    if id_ == "createSilence":
        real = isinstance(body, dict) and body.get("project") == good.body["project"]
    if operation.method.upper() != "GET" and id_ not in ("login", "logout") and not real:
        # Without an S3 server there, a location is tried and never saved.
        tried = id_ == "putBackupLocation" and call.path == good.path and call != good
        query = query if tried else query | {"dryRun": "true"}
    if id_ in ("putSite", "putBackupLocation"):
        body = _pinned(id_, body, elsewhere) if isinstance(body, dict) else []
    return replace(call, query=query, body=body)


def address_fields(document):
    """Those that a request can hold and that sound like a place to connect to."""
    bodies = [schema for name, schema in document["components"]["schemas"].items() if name.endswith("Input")]
    operations = [operation for route in document["paths"].values() for operation in route.values()]
    fields = {field for schema in bodies for field in schema.get("properties", {})}
    fields |= {parameter["name"] for operation in operations for parameter in operation.get("parameters", [])}
    return {field for field in fields if re.search("(?i)ur[li]$|endpoint|kubeconfig|host|server|address|hook", field)}


def _pinned(id_, body, elsewhere):
    """Every address is the test's own server. A location without an endpoint would be Amazon's."""
    if id_ == "putBackupLocation":
        # boto3 makes a part of the host's name of buckets that end like --x-s3.
        bucket = {"bucket": re.sub("-+", "-", body["bucket"])} if isinstance(body.get("bucket"), str) else {}
        return body | bucket | {"endpoint": f"http://{elsewhere}"}
    urls = {key: f"http://{elsewhere}" for key in ("prometheusUrl", "alertmanagerUrl") if key in body}
    kubeconfig = {
        "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
        "clusters": [{"name": "a", "cluster": {"server": f"https://{elsewhere}"}}],
        "users": [{"name": "a", "user": {"token": _text(body.get("kubeconfig"))}}],
    }
    return body | urls | {"kubeconfig": json.dumps(kubeconfig)}


def send(world, operation, call):
    """With the world's client, which follows no redirect, to an address that no value can lead out of."""
    path = {key: quote(unquote(_text(value)), safe="").replace(".", "%2E") for key, value in call.path.items()}
    query = {key: [*map(_text, each)] if isinstance(each, list) else _text(each) for key, each in call.query.items()}
    headers = {
        key: bytes(byte for byte in _text(value).encode() if byte >= 32 and byte != 127).strip()
        for key, value in call.headers.items()
        if key in [parameter.name for parameter in operation.headers]
    }
    body = call.body
    content = None if body is NO_BODY else body if isinstance(body, bytes) else json.dumps(body, default=repr)
    url = world.sandbox.url + operation.path.format(**path)
    return world.client.request(operation.method, url, params=query, headers=headers, content=content)


def _text(value):
    return value if isinstance(value, str) else json.dumps(value, default=repr)
