"""A cgroup root for each node. Kubelets that share one delete each other's pods."""

import contextlib
import errno
import time
from dataclasses import dataclass
from pathlib import Path

from platform_sandbox.errors import SandboxError
from platform_sandbox.system import run

ROOT = Path("/sys/fs/cgroup")
_KUBELET_NEEDS = {"cpu", "cpuset", "memory", "pids"}


@dataclass(frozen=True)
class _Hierarchy:
    """One tree of cgroup v1."""

    controllers: str
    own: str

    @property
    def mount(self) -> Path:
        return ROOT / self.controllers.removeprefix("name=")


def is_v2() -> bool:
    return (ROOT / "cgroup.controllers").exists()


def parents() -> list[Path]:
    """Version 1 nests under the caller's cgroups, and so under its limits. Version 2 cannot: a cgroup that holds
    processes may not hand controllers down."""
    return [ROOT] if is_v2() else [each.mount / each.own.lstrip("/") for each in _hierarchies()]


def enter_new(name: str, record: Path) -> None:
    """Moves the caller into new cgroups, whose paths go to `record` first so that a crash cannot orphan them."""
    remove(record)
    groups = [parent / name for parent in parents()]
    record.parent.mkdir(exist_ok=True)
    record.write_text("\n".join(map(str, groups)))
    if is_v2():
        _hand_down(ROOT, _KUBELET_NEEDS)
    for group in groups:
        group.mkdir(exist_ok=True)
        for setting in ("cpuset.cpus", "cpuset.mems"):
            if not is_v2() and (group / setting).exists():
                (group / setting).write_text((group.parent / setting).read_text())
        (group / "cgroup.procs").write_text("0")


def mount_own(hierarchies: list[str]) -> None:
    """In a node's mount and cgroup namespaces, shows its own cgroups as the root ones. Version 2 has no hierarchies."""
    if not hierarchies:
        run("mount", "-t", "cgroup2", "cgroup2", ROOT)
        (ROOT / "init").mkdir()
        (ROOT / "init/cgroup.procs").write_text("0")
        _hand_down(ROOT, set((ROOT / "cgroup.controllers").read_text().split()))
        return
    run("mount", "-t", "tmpfs", "tmpfs", ROOT)
    for controllers in hierarchies:
        mount = _Hierarchy(controllers, "/").mount
        mount.mkdir()
        run("mount", "-t", "cgroup", "-o", controllers.replace("name=", "none,name="), "cgroup", mount)
        for alias in controllers.split(",") if "," in controllers else ():
            (ROOT / alias).symlink_to(mount.name)


def hierarchies() -> list[str]:
    return [] if is_v2() else [each.controllers for each in _hierarchies()]


def remove(record: Path) -> None:
    """Removes the recorded cgroups. Those of dead containers would hold up the next kubelet, pod by pod."""
    if not record.exists():
        return
    deadline = time.monotonic() + 30
    for root in map(Path, record.read_text().splitlines()):
        while root.exists():
            try:
                for group in sorted(root.glob("**/"), reverse=True):
                    with contextlib.suppress(FileNotFoundError):
                        group.rmdir()
            except OSError as error:
                # A killed process stays in its cgroup until the kernel has finished with it.
                if error.errno != errno.EBUSY or time.monotonic() > deadline:
                    raise SandboxError(f"Cannot remove the cgroup {root}: {error}") from error
                time.sleep(0.05)
    record.unlink()


def _hierarchies() -> list[_Hierarchy]:
    lines = (line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines())
    found = (_Hierarchy(controllers, own) for _, controllers, own in lines if controllers)
    return [each for each in found if each.mount.exists()]


def _hand_down(group: Path, controllers: set[str]) -> None:
    control = group / "cgroup.subtree_control"
    if missing := controllers - set(control.read_text().split()):
        control.write_text(" ".join(f"+{controller}" for controller in missing))
