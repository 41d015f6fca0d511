"""Picks the first primary while Patroni's store is blank: in a new cluster, and in one that adopts volumes.

Patroni's elections are safe because its store names the members that may hold the last commit. Without that it would
promote whichever member is up first, however old its data. So only one member starts Patroni until the store is filled.
"""

import json
import time
from collections.abc import Mapping
from pathlib import Path

from platform_agent.configini import values

from . import founding, volume
from .kube import Kube
from .volume import History

OVERRIDE = Path("/tmp/lead")
_ANNOTATION = "postgres.moorage.io/history"


def reason_to_wait(me: str, histories: Mapping[str, History], members: int) -> str | None:
    """Only the primary of the latest timeline is sure to have every commit."""
    if len(histories) < members:
        return f"it has seen the volumes of only {len(histories)} of {members} members, and another may be newer"
    latest = max(history.timeline for history in histories.values())
    last = [name for name, history in histories.items() if history.led == latest > 0]
    if len(last) != 1:
        return (
            "no volume here is the last primary's. Raise spec.replicas to what the earlier cluster had, or accept"
            f" that commits may be lost and run `touch {OVERRIDE}` in the member that is to lead"
        )
    return None if last == [me] else f"{last[0]} was the last primary, and goes first"


def wait_for_turn(kube: Kube) -> None:
    said = None
    while True:
        try:
            reason = _look(kube, values.load())
        except OSError as error:
            reason = f"Patroni's store cannot be reached: {error}"
        if reason is None:
            return
        if reason != said:
            print(f"Patroni waits: {reason}", flush=True)
        said = reason
        time.sleep(0.5)


def _look(kube: Kube, given: Mapping[str, str]) -> str | None:
    me, own = given["member.name"], volume.history()
    blank = not kube.store("sync").get("leader")
    if blank and given["cluster.bootstrapped"] == "false":
        if given["member.ordinal"] != "0":
            return "the first member founds the cluster" if own.timeline else None
        if not own.timeline and "initialize" not in kube.store("config"):
            founding.found(given)
        return None

    shown = kube.pod_annotations(_ANNOTATION)
    if blank and not (own.timeline and OVERRIDE.exists()):
        if shown.get(me) != json.dumps(own):
            kube.patch_pod(me, annotations={_ANNOTATION: json.dumps(own)})
        histories = {name: History(*json.loads(text)) for name, text in shown.items()} | {me: own}
        if reason := reason_to_wait(me, histories, int(given["patroni.members"])):
            return reason
    if blank or me in shown:
        kube.patch_pod(me, annotations={_ANNOTATION: None})  # It is about to be out of date.
    OVERRIDE.unlink(missing_ok=True)
    return None
