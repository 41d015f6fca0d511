import os
from contextlib import aclosing

import pytest

from platform_core.kube.client import ExecResult
from platform_core.kube.errors import KubeError, NotFound, Unavailable
from platform_core.kube.kinds import POD
from platform_sandbox.images import BUSYBOX
from tests.support.waiting import eventually_async


@pytest.fixture
async def container(kube, namespace, nodes):
    async def is_running():
        return (await kube.get(POD, namespace, "box"))["status"]["phase"] == "Running"

    script = "echo one; echo two; until [ -e /dev/shm/go ]; do sleep 0.1; done; echo three; sleep 3600"
    spec = {
        "terminationGracePeriodSeconds": 0,
        "containers": [{"name": "main", "image": BUSYBOX, "command": ["sh", "-c", script]}],
    }
    await kube.create(POD, {"metadata": {"namespace": namespace, "name": "box"}, "spec": spec})
    await eventually_async(is_running, timeout=120)
    return namespace, "box", "main"


async def read_until(chunks, wanted):
    read = b""
    while wanted not in read:
        read += await anext(chunks)
    return read


async def test_a_command_gets_its_words_and_input_as_they_are_and_reports_how_it_ended(kube, container):
    script = ["sh", "-c", 'printf %s "$0"; echo oops >&2; exit 3', "a b&c=$d+é%20;"]
    assert await kube.exec(*container, script, timeout=30) == ExecResult(3, "a b&c=$d+é%20;".encode(), b"oops\n")
    data = os.urandom(3_000_000)
    assert await kube.exec(*container, ["cat"], stdin=data, timeout=30) == ExecResult(0, data, b"")
    assert await kube.exec(*container, ["cat"], stdin=b"", timeout=30) == ExecResult(0, b"", b"")

    with pytest.raises(Unavailable, match="did not end within"):
        await kube.exec(*container, ["sleep", "60"], timeout=0.5)
    with pytest.raises(KubeError, match="no-such-program"):
        await kube.exec(*container, ["no-such-program"], timeout=30)
    with pytest.raises(NotFound):
        await kube.exec(container[0], "no-such-pod", "main", ["true"], timeout=30)


async def test_a_log_is_followed_and_its_tail_is_read(kube, container):
    async with aclosing(kube.logs(*container, follow=True)) as followed:
        assert await read_until(followed, b"two\n") == b"one\ntwo\n"
        await kube.exec(*container, ["touch", "/dev/shm/go"], timeout=30)
        assert await read_until(followed, b"\n") == b"three\n"
    assert b"".join([chunk async for chunk in kube.logs(*container, tail=1)]) == b"three\n"
    with pytest.raises(KubeError, match="previous terminated container"):
        await anext(kube.logs(*container, previous=True))


async def test_a_terminal_takes_keys_and_a_size_and_ends_with_the_exit_status(kube, container):
    async with kube.terminal(*container, ["sh"]) as terminal:
        output = terminal.output()
        await terminal.resize(columns=101, rows=33)
        await terminal.write(b'until [ "$(stty size)" = "33 101" ]; do sleep 0.1; done; echo $((6 * 7))nd\n')
        await read_until(output, b"42nd")
        await terminal.write(b"exit 7\n")
        async for _ in output:
            pass
        assert terminal.exit_code == 7
