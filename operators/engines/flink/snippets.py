"""Ways to reach Flink from a program."""

from platform_core.resources.engine import Snippet

_PYTHON = """\
import os
import httpx

login = os.environ["USERNAME"], os.environ["PASSWORD"]
answer = httpx.get(f"{os.environ['URI']}/jobs/overview", auth=login)
print(answer.raise_for_status().json()["jobs"])
"""

SNIPPETS = [Snippet(title="Python", text=_PYTHON)]
