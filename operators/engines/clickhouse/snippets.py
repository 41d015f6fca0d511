"""Ways to reach ClickHouse from a program."""

from platform_core.resources.engine import Snippet

_PYTHON = """\
import os
import httpx

login = os.environ["USERNAME"], os.environ["PASSWORD"]
answer = httpx.post(os.environ["URI"], content="SELECT version()", auth=login)
print(answer.raise_for_status().text)
"""

_SQL = """\
CREATE TABLE default.events_local ON CLUSTER main (at DateTime, user UInt64)
ENGINE = ReplicatedMergeTree('/tables/{shard}/default/events', '{replica}') ORDER BY at;

CREATE TABLE default.events ON CLUSTER main (at DateTime, user UInt64)
ENGINE = Distributed(main, default, events_local, user);
"""

SNIPPETS = [Snippet(title="Python", text=_PYTHON), Snippet(title="A sharded table", text=_SQL)]
