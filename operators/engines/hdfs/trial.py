"""HDFS in the conformance suite, through WebHDFS."""

import time
from collections.abc import Mapping

import httpx

from operators.engines.hdfs import addresses as at
from operators.runtime import web
from operators.runtime.trial import Trial
from platform_core.kube.kinds import Json

FILE_EVERY = 32
"""Most writes are folders, which only the journal keeps. Reading every block back after each scenario takes long."""

_PORTS = {
    at.NAMENODE: at.NAMENODE_HTTP_PORT,
    at.JOURNALNODE: at.JOURNALNODE_HTTP_PORT,
    at.DATANODE: at.DATANODE_HTTP_PORT,
}
_HARMLESS = "dfs.namenode.handler.count"


class Client:
    def __init__(self, connection: Mapping[str, str]) -> None:
        url = f"http://{connection['host']}:{at.NAMENODE_HTTP_PORT}/webhdfs/v1"
        self._http = httpx.Client(
            base_url=url, params={"user.name": connection["username"]}, timeout=20, follow_redirects=True
        )

    def put(self, path: str, content: bytes, **options: int) -> None:
        where = self.ask("PUT", path, "CREATE", noredirect="true", blocksize=2**20, **options)["Location"]
        self._http.put(where, content=content, params=httpx.URL(where).params).raise_for_status()

    def get(self, path: str) -> bytes:
        return self._http.get(path, params={"op": "OPEN"}).raise_for_status().content

    def ask(self, method: str, path: str, operation: str, **options: int | str) -> Json:
        answer: Json = self._http.request(method, path, params={"op": operation, **options}).raise_for_status().json()
        return answer

    def write(self, number: int) -> None:
        if number % FILE_EVERY:
            self.ask("PUT", f"/written/{number}", "MKDIRS")
        else:  # Under its name only once it is whole.
            self.put(f"/drafts/{number}", str(number).encode())
            if not self.ask("PUT", f"/drafts/{number}", "RENAME", destination=f"/written/{number}")["boolean"]:
                raise OSError(f"{number} cannot be renamed")
        time.sleep(0.1)

    def read_all(self) -> set[int]:
        entries = self.ask("GET", "/written", "LISTSTATUS")["FileStatuses"]["FileStatus"]
        files = [entry["pathSuffix"] for entry in entries if entry["type"] == "FILE"]
        folders = {int(entry["pathSuffix"]) for entry in entries if entry["type"] == "DIRECTORY"}
        return folders | {int(self.get(f"/written/{name}")) for name in files}

    def close(self) -> None:
        self._http.close()


def _took_effect(host: str, _: Mapping[str, str]) -> bool:
    port = _PORTS[host.partition(".")[0].split("-")[-2]]
    answer = httpx.get(f"http://{host}:{port}/conf", params={"name": _HARMLESS}, timeout=20)
    return "<value>7</value>" in answer.raise_for_status().text


def _logs_in(host: str, connection: Mapping[str, str]) -> bool:
    answer = httpx.get(f"http://{host}:{web.PORT}/index.html", auth=(connection["username"], connection["password"]))
    return answer.status_code != httpx.codes.UNAUTHORIZED and answer.raise_for_status().is_success


def _endangered(connection: Mapping[str, str]) -> list[str]:
    query = {"get": "Hadoop:service=NameNode,name=NameNodeInfo::NumberOfMissingBlocks"}
    answer = httpx.get(f"http://{connection['host']}:{at.NAMENODE_HTTP_PORT}/jmx", params=query)
    missing = answer.raise_for_status().json()["beans"][0]["NumberOfMissingBlocks"]
    return [f"{missing} blocks"] if missing else []


TRIAL = Trial(
    client=Client,
    file="hdfs-site.xml",
    harmless_line=f"<property><name>{_HARMLESS}</name><value>7</value></property>",
    took_effect=_took_effect,
    fatal_line="<property><name>ipc.server.read.threadpool.size</name><value>soon</value></property>",
    logs_in=_logs_in,
    login_pools=(at.NAMENODE,),
    endangered=_endangered,
    patience=900,
)
