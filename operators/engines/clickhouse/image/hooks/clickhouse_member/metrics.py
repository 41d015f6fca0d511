"""The metrics container. ClickHouse 18 has no endpoint for Prometheus, so this reads its system tables."""

import os
import signal
import socket
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from platform_agent.configini import values

from . import server

PORT = 9363

_NAMES = {
    "events.Query": "queries_total",
    "events.InsertedRows": "inserted_rows_total",
    "events.MergedRows": "merged_rows_total",
    "events.RejectedInserts": "rejected_inserts_total",
    "metrics.Query": "running_queries",
    "metrics.Merge": "running_merges",
    "metrics.MemoryTracking": "tracked_memory_bytes",
    "asynchronous.MaxPartCountForPartition": "most_parts_in_a_partition",
}
_QUERY = """
SELECT concat('events.', event) AS name, toString(value) AS number FROM system.events
UNION ALL SELECT concat('metrics.', metric), toString(value) FROM system.metrics
UNION ALL SELECT concat('asynchronous.', metric), toString(value) FROM system.asynchronous_metrics
"""


def exposition(found: Mapping[str, str], unsent: int) -> str:
    """An event that never happened is not listed."""
    numbers = {name: found.get(source, "0") for source, name in _NAMES.items()} | {"unsent_batches": str(unsent)}
    return "".join(
        f"# TYPE clickhouse_{name} {'counter' if name.endswith('_total') else 'gauge'}\nclickhouse_{name} {number}\n"
        for name, number in numbers.items()
    )


class _Handler(BaseHTTPRequestHandler):
    timeout = 5

    def do_GET(self) -> None:
        if self.path != "/metrics":
            return self.send_error(HTTPStatus.NOT_FOUND)
        try:
            found = {row[0]: row[1] for row in server.ask(values.load(), _QUERY)}
        except server.UNANSWERED:
            return self.send_error(HTTPStatus.SERVICE_UNAVAILABLE, "ClickHouse does not answer")
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/plain; version=0.0.4")
        self.end_headers()
        self.wfile.write(exposition(found, len(server.unsent())).encode())
        return None

    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    address_family = socket.AF_INET6 if socket.has_dualstack_ipv6() else socket.AF_INET


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    _Server(("", PORT), _Handler).serve_forever()
