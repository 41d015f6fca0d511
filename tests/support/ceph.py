"""Asks a Ceph cluster itself, and reaches the sandbox's disks behind its back."""

import json
import subprocess

from platform_sandbox.devices import disk_file


def ceph(cluster, *command):
    return json.loads(cluster.exec(cluster.member(0, "mon"), "ceph", *command, "--format=json"))


def crush(cluster):
    """The weights of each host's OSDs."""
    nodes = {each["id"]: each for each in ceph(cluster, "osd", "tree")["nodes"]}
    hosts = [each for each in nodes.values() if each["type"] == "host"]
    return {host["name"]: [round(nodes[osd]["crush_weight"], 2) for osd in host["children"]] for host in hosts}


def disk(cluster, node, name):
    return disk_file(cluster.sandbox.state.folder.data(node), name)


def head(path):
    with path.open("rb") as file:
        return file.read(2**20)


def zero(path):
    with path.open("r+b") as file:
        size = file.seek(0, 2)
        subprocess.run(["fallocate", "--punch-hole", f"--length={size}", path], check=True)
