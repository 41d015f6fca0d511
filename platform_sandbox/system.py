"""The operating system, as far as the standard library leaves it awkward: programs, locks, secrets, process trees."""

import contextlib
import ctypes
import fcntl
import os
import signal
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from platform_sandbox.errors import SandboxError

_NAMESPACES = {"mnt": 0x00020000, "cgroup": 0x02000000, "pid": 0x20000000, "net": 0x40000000}


def run(
    *command: str | Path,
    stdin: str = "",
    env: Mapping[str, str] | None = None,
    timeout: float = 60,
    check: bool = True,
) -> str:
    """Returns what the program printed. A failure carries the end of its complaint."""
    shown = " ".join(map(str, command))
    try:
        done = subprocess.run(command, input=stdin, env=env, timeout=timeout, capture_output=True, text=True)
    except FileNotFoundError:
        raise SandboxError(f"{command[0]} is not installed.") from None
    except subprocess.TimeoutExpired:
        raise SandboxError(f"`{shown}` did not finish within {timeout:g} s.") from None
    if check and done.returncode:
        raise SandboxError(f"`{shown}` failed:\n{last_lines(done.stderr or done.stdout)}")
    return done.stdout


def last_lines(text: str, count: int = 15) -> str:
    return "\n".join(text.splitlines()[-count:])


def tail(path: Path, count: int = 15) -> str:
    try:
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - 1024 * count))
            return last_lines(file.read().decode(errors="replace"), count)
    except FileNotFoundError:
        return ""


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def is_locked(path: Path) -> bool:
    try:
        with path.open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except FileNotFoundError:
        pass
    return False


def write_private(path: Path, text: str) -> None:
    """Replaces the file in one step, readable by its owner alone."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def process_tree(root: int) -> set[int]:
    children = defaultdict(list)
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            children[int(stat.read_bytes().rpartition(b")")[2].split()[1])].append(int(stat.parent.name))
    tree = [root]
    for pid in tree:
        tree.extend(children[pid])
    return set(tree)


def signal_tree(root: int, number: signal.Signals) -> None:
    """Signals a process and its descendants, and then any that they forked meanwhile."""
    reached: set[int] = set()
    while fresh := process_tree(root) - reached:
        for pid in fresh:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, number)
        reached |= fresh
        if number is signal.SIGCONT:  # What wakes up goes on forking, and its new children need no waking.
            return


def shadow(folder: Path, stand_in: Path, keep: Iterable[Path]) -> None:
    """Mounts `stand_in` over a folder of the machine's, for programs that cannot be told to write elsewhere.

    Paths in `keep` that lie in that folder stay visible: it may hold a home folder, with the sandbox in it.
    """
    stand_in.mkdir(parents=True, exist_ok=True)
    for name in {path.relative_to(folder).parts[0] for path in keep if path.is_relative_to(folder)}:
        if (folder / name).is_dir():
            (stand_in / name).mkdir(exist_ok=True)
        else:
            (stand_in / name).touch()
        run("mount", "--rbind", folder / name, stand_in / name)
    run("mount", "--rbind", stand_in, folder)


def unshare(namespace: str) -> None:
    _libc("unshare", _NAMESPACES[namespace])


def join_namespaces(pid: int, *namespaces: str) -> None:
    """The caller must have one thread. A PID namespace takes only the children that it starts afterwards."""
    with contextlib.ExitStack() as stack:
        # All are opened first, since /proc is another one after the mount namespace has changed.
        files = [stack.enter_context(Path(f"/proc/{pid}/ns/{namespace}").open("rb")) for namespace in namespaces]
        for namespace, file in zip(namespaces, files, strict=True):
            _libc("setns", file.fileno(), _NAMESPACES[namespace])


def _libc(function: str, *arguments: int) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments):
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
