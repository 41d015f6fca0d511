import itertools
import re
import secrets

import pytest
from starlette.routing import WebSocketRoute
from websockets.exceptions import InvalidStatus

from platform_api.app import FEATURES
from platform_api.auth.bootstrap import ensure_admin, issue_token
from tests.api.harness import frames_until, ok, problem, socket, sql

SOCKETS = ["/stream", "/projects/a/clusters/a/members/a/terminal", "/projects/a/workloads/a/pods/a/terminal"]

# "narrowed" is a platform admin's token for this project, at the level of an operator.
PLATFORM_ADMINS = {"platform admin"}
PROJECT_ADMINS = PLATFORM_ADMINS | {"project admin"}
OPERATORS = PROJECT_ADMINS | {"operator", "narrowed"}
VIEWERS = OPERATORS | {"viewer"}
SIGNED_IN = VIEWERS | {"no grant", "other project's admin"}
EVERYBODY = SIGNED_IN | {"stranger"}

# P is a project, C a cluster, M a member and W a workload. A new route fails the walk until it is entered here.
WHO_MAY = [
    (
        EVERYBODY,
        "GET /healthz; GET /readyz; GET /metrics; GET POST /login; GET /login/oidc; GET /login/oidc/callback",
    ),
    (
        SIGNED_IN,
        """POST /logout; GET /me; GET /tokens; DELETE /tokens/*; GET /engines; GET /engines/*; GET /sites;
        GET /schedules; GET /projects; GET /clusters; GET /databases; GET /backups; GET /usage; GET /alerts;
        GET /jobs; GET /silences; DELETE /silences/*; SOCKET /stream; GET /workloads;
        GET /foreign-kinds; GET /foreign-kinds/*; GET /foreign""",
    ),
    (SIGNED_IN - {"narrowed"}, "POST /tokens; PUT /me/password"),
    (
        VIEWERS,
        """GET P; GET P/quota; GET P/clusters; GET P/databases/*; GET P/backups; GET P/backups/*; GET P/volumes;
        GET C; GET C/backups; GET C/members; GET M; GET C/events; GET C/timeline; GET C/rollouts; GET C/metrics;
        GET C/charts/*; GET C/files; GET C/versions/*; GET P/jobs; GET P/jobs/*; GET C/tree;
        GET P/workloads; GET W; GET W/rollouts; GET W/runs; GET W/pods; GET W/events; GET W/tree; GET W/files;
        GET W/versions/*; GET P/leftovers;
        GET P/foreign; GET P/foreign/*; GET P/foreign/*/*; GET P/foreign/*/*/pods""",
    ),
    (
        OPERATORS,
        """POST /databases; POST /silences; PUT PATCH DELETE P/databases/*; DELETE P/backups/*;
        POST P/backups/*/restore; PUT PATCH DELETE C; POST C/backups; GET C/connection; POST C/connection/rotate;
        POST DELETE C/commands/*; GET PUT DELETE C/files/*; GET C/diff; GET POST C/archive; POST C/rollouts;
        POST C/rollouts/continue; POST C/update; PATCH M; POST M/restart; POST M/switchover; POST M/rebuild;
        POST M/force; GET M/logs; SOCKET M/terminal; PUT DELETE P/jobs/*; POST P/jobs/*/cancel; GET P/jobs/*/logs;
        PUT PATCH DELETE W; POST W/rollouts; POST W/restart; POST W/runs; PUT W/release; POST W/release/promote;
        POST W/release/abort; DELETE W/pods/*; GET W/pods/*/logs; SOCKET W/pods/*/terminal; GET PUT DELETE W/files/*;
        GET W/diff; GET POST W/archive; PUT PATCH DELETE P/foreign/*/*; GET P/foreign/*/*/pods/*/logs""",
    ),
    (PROJECT_ADMINS, "GET P/grants; PUT DELETE P/grants/*/*; GET P/backup-location; DELETE P/volumes/*"),
    (PROJECT_ADMINS, "GET /audit; GET /audit/export; DELETE P/leftovers/*/*"),
    (
        PLATFORM_ADMINS,
        """GET /users; GET PUT DELETE /users/*; GET /groups; GET PUT DELETE /groups/*; GET /nodes; PATCH /engines/*;
        PUT DELETE P; PUT DELETE P/quota; PUT DELETE P/backup-location; GET PUT DELETE /sites/*;
        PUT DELETE /foreign-kinds/*""",
    ),
]
TABLE = {
    f"{method} {entry.split()[-1]}": who
    for who, entries in WHO_MAY
    for entry in entries.split(";")
    for method in entry.split()[:-1]
}
OPEN = {route for route, who in TABLE.items() if "stranger" in who}


def short(method, path):
    path = re.sub(r"\{\w+\}", "*", path.removeprefix("/api/v1"))
    for whole, letter in (("/projects/*", "P"), ("P/clusters/*", "C"), ("C/members/*", "M"), ("P/workloads/*", "W")):
        path = path.replace(whole, letter)
    return f"{method} {path}"


def operations(client):
    for path, methods in ok(client.get("/openapi.json"))["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def log_in(client, username, password, **options):
    return client.post("/api/v1/login", json={"username": username, "password": password}, **options)


@pytest.fixture
def user(sandbox):
    """A second admin's name and password."""
    name = f"user-{secrets.token_hex(4)}"
    ensure_admin(sandbox.database_url, name, "correct horse")
    yield name, "correct horse"
    sql(sandbox, "DELETE FROM users WHERE username = %s", name)


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Cookie": "moorage_session=wrong"}])
def test_every_route_but_the_named_ones_refuses_a_stranger_before_reading_the_body(stranger, headers):
    answered, declared = set(), set()
    for method, path, operation in operations(stranger):
        response = stranger.request(method, re.sub(r"\{\w+\}", "a", path), headers=headers, content=b"{not json")
        if response.status_code != 401:
            answered.add(short(method, path))
        if operation.get("security") == []:
            declared.add(short(method, path))
    assert answered == declared == OPEN


@pytest.mark.parametrize("path", SOCKETS)
def test_sockets_refuse_a_stranger(sandbox, path):
    with pytest.raises(InvalidStatus, match="401"), socket(sandbox, path, additional_headers={}):
        pass


def test_every_route_lets_in_exactly_the_callers_that_the_table_names(sandbox, admin, stranger, person, home, project):
    owner = person()
    ok(admin.put(f"/users/{owner.name}", json={"admin": True}))
    narrowed = ok(owner.post("/tokens", json={"name": "a", "projects": [home], "level": "operator"}))["token"]
    callers = {
        "stranger": {},
        "no grant": person().bearer,
        "other project's admin": person("admin", project).bearer,
        "viewer": person("viewer", home).bearer,
        "operator": person("operator", home).bearer,
        "project admin": person("admin", home).bearer,
        "narrowed": {"Authorization": f"Bearer {narrowed}"},
        "platform admin": owner.bearer,
    }
    # These two learn the project from the body.
    bodies = {
        "POST /silences": {"project": home, "duration": "1h", "reason": "a"},
        "POST /databases": {"metadata": {"name": "a", "namespace": home}, "spec": {"engine": "redis"}},
    }

    def status(method, path, headers):
        """Whoever is let in finds no such thing, or makes a dry run."""
        route = short(method, path)
        address = re.sub(r"\{\w+\}", "a", path.replace("{project}", home))
        if method != "SOCKET":
            query = {} if method == "GET" or route in ("POST /login", "POST /logout") else {"dryRun": True}
            query |= {"project": home} if route.startswith("GET /audit") else {}
            return stranger.request(method, address, headers=headers, params=query, json=bodies.get(route)).status_code
        try:
            with socket(sandbox, address, additional_headers=headers):
                return 101
        except InvalidStatus as refusal:
            return refusal.response.status_code

    routes = [(method, path) for method, path, _ in operations(stranger)]
    routes += [
        ("SOCKET", route.path) for part in FEATURES for route in part.router.routes if isinstance(route, WebSocketRoute)
    ]
    assert {short(*route) for route in routes} == TABLE.keys()
    wrong = []
    for route, (who, headers) in itertools.product(routes, callers.items()):
        answer = status(*route, headers)
        refusal = 401 if who == "stranger" else 403
        if answer in (401, 403, 500) if who in TABLE[short(*route)] else answer != refusal:
            wrong.append((short(*route), who, answer))
    assert wrong == []


def test_a_session_lasts_from_login_to_logout(stranger, user):
    cookie = log_in(stranger, *user).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=strict"} <= set(cookie.split("; "))
    me = {"username": user[0], "admin": True, "groups": [], "grants": {}, "hasPassword": True}
    assert ok(stranger.get("/api/v1/me")) == me
    assert stranger.post("/api/v1/logout").status_code == 204
    problem(stranger.get("/api/v1/me", headers={"Cookie": cookie.partition(";")[0]}), 401)


def test_a_wrong_password_and_an_unknown_user_get_one_answer(stranger, user):
    assert problem(log_in(stranger, user[0], "wrong"), 401) == problem(log_in(stranger, "nobody", user[1]), 401)
    assert not stranger.cookies


def test_another_origin_cannot_use_the_cookie(sandbox, stranger, user):
    elsewhere = "http://127.0.0.1:1"
    problem(log_in(stranger, *user, headers={"Origin": elsewhere}), 403, "Origin")
    ok(log_in(stranger, *user, headers={"Origin": sandbox.url}))
    problem(stranger.post("/api/v1/logout", headers={"Origin": elsewhere}), 403, "Origin")
    cookie = {"Cookie": f"moorage_session={stranger.cookies['moorage_session']}"}
    with (
        pytest.raises(InvalidStatus, match="403"),
        socket(sandbox, "/stream", additional_headers=cookie, origin=elsewhere),
    ):
        pass
    with socket(sandbox, "/stream?heartbeat=true", additional_headers=cookie, origin=sandbox.url) as stream:
        assert frames_until(stream, lambda frame: True)[0]["type"] == "heartbeat"


def test_a_token_is_stored_hashed_and_ends_by_expiry_or_revocation(sandbox, stranger, user):
    ok(log_in(stranger, *user))
    expiring, revoked = (ok(stranger.post("/api/v1/tokens", json={"name": name})) for name in ("a", "b"))
    bearers = [{"Authorization": f"Bearer {issued['token']}"} for issued in (expiring, revoked)]
    assert [stranger.get("/api/v1/me", headers=bearer).status_code for bearer in bearers] == [200, 200]
    stored = str(sql(sandbox, "SELECT * FROM tokens JOIN users ON users.id = user_id"))
    assert not any(secret in stored for secret in (expiring["token"], stranger.cookies["moorage_session"], user[1]))

    sql(sandbox, "UPDATE tokens SET expires_at = now() WHERE id = %s", expiring["id"])
    ok(stranger.delete(f"/api/v1/tokens/{revoked['id']}"))
    assert [stranger.get("/api/v1/me", headers=bearer).status_code for bearer in bearers] == [401, 401]
    assert [token["name"] for token in ok(stranger.get("/api/v1/tokens"))["items"]] == ["a"]


def test_a_new_password_ends_sessions_and_keeps_tokens(sandbox, stranger, user):
    bearer = {"Authorization": f"Bearer {issue_token(sandbox.database_url, user[0], 'script')}"}
    ok(log_in(stranger, *user))
    ensure_admin(sandbox.database_url, *user)
    ok(stranger.get("/api/v1/me"))
    ensure_admin(sandbox.database_url, user[0], "battery staple")
    problem(stranger.get("/api/v1/me"), 401)
    ok(stranger.get("/api/v1/me", headers=bearer))
    ok(log_in(stranger, user[0], "battery staple"))
