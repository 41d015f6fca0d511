"""What a member that advertises its address learns only once its pod has a node."""

import json
import sys
import time
from typing import NamedTuple

from platform_agent.configini.values import INPUTS


class Placement(NamedTuple):
    zone: str | None
    external: str | None
    """HOST:PORT, if the cluster is exposed."""


def wait_for_placement() -> Placement:
    file, began, said = INPUTS / "placement/placement.json", time.monotonic(), False
    while not (text := file.read_text()):
        if time.monotonic() - began > 5 and not said:
            print("moorage: waiting for the operator to name this member's zone and address", file=sys.stderr)
            said = True
        time.sleep(0.1)
    given = json.loads(text)
    return Placement(given["zone"], given["external"])
