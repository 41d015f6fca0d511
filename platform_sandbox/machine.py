"""Whether this machine can run nodes, and becoming root for them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from platform_sandbox import cgroups
from platform_sandbox.state import DIR_VARIABLE, Folder
from platform_sandbox.system import run
from platform_sandbox.tools import missing_node_packages

_KEPT_BY_SUDO = ("PATH", "CI", "SSL_CERT_FILE", "http_proxy", "https_proxy", "no_proxy")


def obstacle_to_nodes(folder: Folder) -> str | None:
    """Says why nodes cannot run here, and what to do about it."""
    if os.geteuid() != 0:
        return "they need root. Run this as root, or install sudo."
    namespaces = ["unshare", "--pid", "--fork", "--mount-proc", "--net", "--uts", "--ipc", "--cgroup", "true"]
    privileged = "In a container, start it with --privileged; otherwise use a Linux virtual machine."
    if subprocess.run(namespaces, capture_output=True).returncode:
        return f"this machine allows no new namespaces. {privileged}"
    if not cgroups.parents() or not all(os.access(parent, os.W_OK) for parent in cgroups.parents()):
        return f"{cgroups.ROOT} is not writable. {privileged}"
    if not Path("/dev/loop-control").exists():
        return f"their volumes need loop devices, and there is no /dev/loop-control. {privileged}"
    if run("stat", "--file-system", "--format=%T", folder.root).strip() == "overlayfs":
        return f"{folder.root} is on an overlay file system. Set {DIR_VARIABLE} to a folder on a disk."
    if missing := missing_node_packages():
        return f"this machine has no apt to fetch {', '.join(missing)} with. Install them."
    return None


def can_become_root() -> bool:
    return os.geteuid() != 0 and shutil.which("sudo") is not None


def belongs_to_root(folder: Folder) -> bool:
    return any(os.access(path, os.F_OK) and path.stat().st_uid == 0 for path in (folder.root, folder.record))


def again_as_root(folder: Folder) -> NoReturn:
    """Repeats this command under sudo. Root keeps a cache of its own, and writes no bytecode into the user's tree."""
    print("The sandbox's nodes need root, so this goes through sudo.", file=sys.stderr)
    folder.root.parent.mkdir(parents=True, exist_ok=True)
    kept = [f"{name}={os.environ[name]}" for name in _KEPT_BY_SUDO if name in os.environ]
    variables = [*kept, f"{DIR_VARIABLE}={folder.root}", "PYTHONDONTWRITEBYTECODE=1"]
    os.execvp("sudo", ["sudo", "--set-home", "env", *variables, sys.executable, *sys.orig_argv[1:]])
