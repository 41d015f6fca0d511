"""Asks one of Hadoop's web servers."""

import json
import urllib.request
from http.client import HTTPException
from typing import Any

NAMENODE_PORT = 9870
JOURNALNODE_PORT = 8482

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def bean(host: str, port: int, service: str, name: str) -> dict[str, Any] | None:
    """None if the server does not answer, or is not far enough to have it."""
    try:
        with _DIRECT.open(f"http://{host}:{port}/jmx?qry=Hadoop:service={service},name={name}", timeout=3) as answer:
            return next(iter(json.load(answer)["beans"]), None)
    except (OSError, HTTPException, ValueError):
        return None


def namenode_state(host: str) -> str | None:
    """`active`, `standby`, or a state in between."""
    status = bean(host, NAMENODE_PORT, "NameNode", "NameNodeStatus")
    return status.get("State") if status else None


def is_formatted(journalnode: str) -> bool | None:
    info = bean(journalnode, JOURNALNODE_PORT, "JournalNode", "JournalNodeInfo")
    if info is None:
        return None
    return any(journal["Formatted"] == "true" for journal in json.loads(info["JournalsStatus"]).values())
