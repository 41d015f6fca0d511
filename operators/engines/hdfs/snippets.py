"""Ways to reach HDFS from a program."""

from platform_core.resources.engine import Snippet

_PYTHON = """\
import os
import httpx

# WebHDFS, on the active NameNode.
query = {"op": "LISTSTATUS", "user.name": os.environ["USERNAME"]}
answer = httpx.get(f"http://{os.environ['HOST']}:9870/webhdfs/v1/", params=query)
print(answer.raise_for_status().json())
"""

_JAVA = """\
// org.apache.hadoop:hadoop-client. To ride through a failover, put the files of the
// ConfigMap <cluster>-client on the class path, and leave the URI out.
var files = FileSystem.get(URI.create(System.getenv("URI")), new Configuration(), System.getenv("USERNAME"));
"""

SNIPPETS = [Snippet(title="Python", text=_PYTHON), Snippet(title="Java", text=_JAVA)]
