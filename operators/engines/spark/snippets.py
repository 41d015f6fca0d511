"""Ways to reach Spark from a program."""

from platform_core.resources.engine import Snippet

_PYTHON = """\
import os
import httpx

login = os.environ["USERNAME"], os.environ["PASSWORD"]
answer = httpx.get(f"http://{os.environ['HOST']}:8480/json/", auth=login)
print(answer.raise_for_status().json()["activeapps"])
"""

SNIPPETS = [Snippet(title="Python", text=_PYTHON)]
