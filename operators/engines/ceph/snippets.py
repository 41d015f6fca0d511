"""Ways to reach Ceph from a program. The cluster's own login is the dashboard's; companions have those for the data."""

from platform_core.resources.engine import Snippet

_PYTHON = """\
import os
import httpx

# A standby manager sends its callers on to the active one.
active = httpx.get(os.environ["URI"], follow_redirects=True).url
api = httpx.Client(base_url=active, headers={"Accept": "application/vnd.ceph.api.v1.0+json"}, timeout=30)
login = {"username": os.environ["USERNAME"], "password": os.environ["PASSWORD"]}
api.headers["Authorization"] = "Bearer " + api.post("/api/auth", json=login).raise_for_status().json()["token"]
print(api.get("/api/health/minimal").raise_for_status().json()["health"]["status"])
"""

SNIPPETS = [Snippet(title="Python", text=_PYTHON)]
