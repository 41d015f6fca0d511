"""Starts a NameNode, a JournalNode or a DataNode."""

import os
from pathlib import Path

from platform_agent import jvm
from platform_agent.configini import values

from . import namespace

EXCUSED = Path("/tmp/excused.json")

_CLASSES = {
    "namenode": "server.namenode.NameNode",
    "journalnode": "qjournal.server.JournalNode",
    "datanode": "server.datanode.DataNode",
}


def main() -> None:
    given = values.load()
    pool = given["member.pool"]
    if pool == "namenode":
        EXCUSED.write_text("[]")  # The operator tells it again.
        namespace.ensure(given)
    owned = ["-cp", "/config:/opt/engine/share:/opt/engine/lib/*", f"org.apache.hadoop.hdfs.{_CLASSES[pool]}"]
    command = jvm.command(given, defaults=["-Dhadoop.root.logger=INFO,console"], owned=owned)
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
