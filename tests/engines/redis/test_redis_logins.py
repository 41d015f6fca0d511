"""Who may log in to Redis, as the rules, the operator and the pod decide it."""

import pytest

from operators.engines.redis.definition import DEFINITION
from operators.engines.redis.image.hooks.redis_member.group import Group
from operators.engines.redis.image.hooks.redis_member.password import Follower, hashed, mounted_hash
from operators.engines.redis.image.hooks.redis_member.sentinel_file import with_logins
from platform_agent.configini.render import render
from platform_agent.configini.rules import Rules


@pytest.mark.parametrize(
    ("line", "owned"),
    [
        ("user moorage off", True),
        ('USER "moorage" on nopass', True),
        ("user moorage", True),
        ("user default on nopass", True),
        ("masteruser other", True),
        ('rename-command ACL ""', True),
        ("user moorage-app on >x", False),
        ("user Moorage on >x", False),
        ("user default-reader on >x", False),
    ],
)
def test_only_the_default_and_the_internal_user_are_taken_from_a_file(line, owned):
    given = {
        "secret.password": "theirs",
        "secret.internalPassword": "ours",
        "member.host": "a",
        "member.heapBytes": "1",
    }
    files, warnings = render({"redis.conf": line.encode()}, [Rules(DEFINITION.rules[0].wire())], given)
    lines = files["redis.conf"].decode().splitlines()
    assert (line not in lines, len(warnings)) == (owned, owned)
    assert {"user moorage on >ours ~* &* +@all", "masteruser moorage", "masterauth ours"} <= set(lines)
    assert [each for each in lines if "theirs" in each] == ['requirepass "theirs"']


def test_a_sentinel_keeps_its_memory_and_none_of_the_passwords_that_it_saved():
    group = Group(name="r", project="p", me="a", hosts=["a"], bootstrapped=True, password="ours")
    memory = ["sentinel monitor r b 6379 2", "sentinel current-epoch 7"]
    saved = [*with_logins(memory, group, hashed("old")), 'requirepass "old"']
    lines = with_logins(saved, group, hashed("new"))
    assert lines[:2] == memory
    assert [line.split()[1] for line in lines if hashed("new") in line] == ["default"]
    assert not [line for line in lines if hashed("old") in line or '"old"' in line]


class Process:
    def __init__(self, password):
        self.passwords = [password]

    def call(self, *words):
        if words[1] == "SETUSER":
            self.passwords = [words[-1].removeprefix("#")]
        return ["flags", ["on"], "passwords", self.passwords]


@pytest.mark.parametrize(
    ("mounts", "has", "gets"),
    [
        pytest.param("ab", "a", "b", id="the operator did not reach it"),
        pytest.param("a", "b", "b", id="the operator was first"),
        pytest.param("ab", "c", "c", id="the operator is a rotation ahead"),
        pytest.param("abc", "a", "c", id="it started two rotations ago"),
        pytest.param("aba", "b", "a", id="a person went back"),
        pytest.param(["a", None], "a", "a", id="the Secret is invalid"),
    ],
)
def test_a_pod_replaces_only_a_password_that_its_mount_has_left_behind(mounts, has, gets):
    follower, process = Follower(mounts[0]), Process(has)
    for mounted in mounts:
        follower.see(mounted)
    follower.apply(6379, process)
    assert process.passwords == [gets]


def test_a_pod_with_a_late_mount_does_not_undo_the_operator_going_back_to_a_former_password():
    follower, process = Follower("a"), Process("a")
    follower.see("b")
    follower.apply(6379, process)
    process.passwords = ["a"]
    follower.see("b")
    follower.apply(6379, process)
    assert process.passwords == ["a"]


@pytest.mark.parametrize("password", ["", "line\n", "é", "x" * 129])
def test_a_pod_takes_no_password_that_the_operator_refuses(tmp_path, password):
    (tmp_path / "credentials").mkdir()
    (tmp_path / "credentials/password").write_text(password)
    assert mounted_hash(tmp_path) is None
