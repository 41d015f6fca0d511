"""The Prometheus that scrapes Moorage's parts, and that the API reads the engines' numbers from."""

import json
from collections.abc import Mapping, Sequence

from platform_sandbox.state import State
from platform_sandbox.system import write_private


def command(state: State, jobs: Mapping[str, Sequence[str]]) -> list[str]:
    """`jobs` has the components to scrape, by part."""
    config = state.folder.config("prometheus.yml")
    scrapes = [
        {"job_name": job, "static_configs": [{"targets": [f"127.0.0.1:{state.ports[name]}" for name in names]}]}
        for job, names in jobs.items()
    ]
    every = {"scrape_interval": "5s", "scrape_timeout": "4s"}
    write_private(config, json.dumps({"global": every, "scrape_configs": scrapes}, indent=2))
    return [
        "prometheus",
        f"--config.file={config}",
        f"--web.listen-address=127.0.0.1:{state.ports['prometheus']}",
        f"--storage.tsdb.path={state.folder.data('prometheus')}",
        "--storage.tsdb.retention.time=6h",
        "--storage.tsdb.retention.size=256MB",
    ]
