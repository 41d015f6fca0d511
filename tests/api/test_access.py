import re
import secrets

import psycopg
import pytest
from websockets.exceptions import InvalidStatus

from platform_api.auth.bootstrap import ensure_admin, issue_token
from tests.api.harness import frames_until, ok, problem, socket

OPEN = {"POST /api/v1/login", "GET /healthz", "GET /readyz", "GET /metrics"}
SOCKETS = ["/stream", "/projects/a/clusters/a/members/a/terminal"]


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


def sql(sandbox, statement, *parameters):
    with psycopg.connect(sandbox.database_url) as connection:
        cursor = connection.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else None


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer wrong"}, {"Cookie": "moorage_session=wrong"}])
def test_every_route_but_the_named_ones_refuses_a_stranger_before_reading_the_body(stranger, headers):
    answered, declared = set(), set()
    for method, path, operation in operations(stranger):
        response = stranger.request(method, re.sub(r"\{\w+\}", "a", path), headers=headers, content=b"{not json")
        if response.status_code != 401:
            answered.add(f"{method} {path}")
        if operation.get("security") == []:
            declared.add(f"{method} {path}")
    assert answered == declared == OPEN


@pytest.mark.parametrize("path", SOCKETS)
def test_sockets_refuse_a_stranger(sandbox, path):
    with pytest.raises(InvalidStatus, match="401"), socket(sandbox, path, additional_headers={}):
        pass


def test_someone_who_is_no_admin_reaches_no_project(sandbox, stranger, user, cluster):
    sql(sandbox, "UPDATE users SET admin = false WHERE username = %s", user[0])
    ok(log_in(stranger, *user))
    for method, path, _ in operations(stranger):
        if re.search(r"\{project\}|/audit|/nodes", path) or method == "PATCH":
            filled = path.replace("{project}", cluster.project).replace("{name}", cluster.name)
            problem(stranger.request(method, re.sub(r"\{\w+\}", "a", filled)), 403)
    for listed in ("projects", "clusters", f"clusters?project={cluster.project}"):
        assert ok(stranger.get(f"/api/v1/{listed}"))["items"] == []


def test_a_session_lasts_from_login_to_logout(stranger, user):
    cookie = log_in(stranger, *user).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=strict"} <= set(cookie.split("; "))
    assert ok(stranger.get("/api/v1/me")) == {"username": user[0], "admin": True}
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
