"""`submit JOB_ID SAVED FINISHED`: has the declared job submitted under that id, and prints how far that has come.

It returns at once, and is called until there is an outcome. Flink takes an id only once, so a repeat is harmless,
also on another JobManager.
"""

import contextlib
import fcntl
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
from collections.abc import Iterable, Mapping
from http.client import HTTPException
from pathlib import Path

from platform_agent.backups.bucket import Bucket, BucketError
from platform_agent.configini import values

from . import declaration, history, java
from .declaration import NOTHING, Declaration, Faulty
from .history import History
from .storage import Storage

WORK = Path("/tmp/submission")
CLIENT_SECONDS = 600

_SQL_DRIVER = "org.apache.flink.table.runtime.application.SqlDriver"
_CLIENT_OPTIONS = [*java.BRIEF, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError"]


class Refused(Exception):
    """It may go better another time."""


def client_arguments(job: Declaration, job_id: str, jar: Path, runs: str, origin: str) -> list[str]:
    settings = {
        "high-availability.type": "none",  # The JobManager beside it passes the job on to the leader.
        "$internal.pipeline.job-id": job_id,
        "execution.checkpointing.dir": runs,
        "pipeline.name": job.name,
        "parallelism.default": job.parallelism,
    }
    options = ["run", "--detached", *(f"-D{key}={value}" for key, value in settings.items() if value)]
    if origin != NOTHING:
        # Unclaimed, it stays as it is, and a rollback can start from it again.
        options += ["--fromSavepoint", origin, "--claimMode", "no_claim"]
        options += ["--allowNonRestoredState"] if job.allow_non_restored_state else []
    if job.sql:
        return [*options, "--class", _SQL_DRIVER, str(jar), "--scriptUri", job.sql.as_uri()]
    return [*options, *(["--class", job.entry_class] if job.entry_class else []), str(jar), *job.arguments]


def cause(output: str) -> str:
    """Of the client's last exception, the innermost cause that says something."""
    causes = re.findall(r"^(?:Caused by: )?(?:\w+\.)+([\w$]*(?:Exception|Error)\b.*)", output, re.MULTILINE)
    telling = [each for each in causes if ": " in each] or causes or output.strip().splitlines()[:1]
    return str(telling[-1]) if telling else "Flink's client ended without a word"


def masked(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted({line for each in secrets for line in each.splitlines() if line}, key=len, reverse=True):
        text = text.replace(secret, "********")
    return text


class Submission:
    def __init__(self, job: Declaration, job_id: str, given: Mapping[str, str]) -> None:
        self._job, self._id = job, job_id
        self._storage, self._bucket = Storage.of(given), Bucket()

    def carry_out(self, saved: str, finished: str) -> dict[str, str]:
        listed = self._rclone("lsf", "", "--recursive", "--files-only", "--include=_metadata", "--include=start-*")
        past = History.of(listed.decode(errors="replace").splitlines(), before=self._id, saved=saved, finished=finished)
        for path in past.void_marks:
            self._rclone("deletefile", path)
        if (start := self._job.start) and past.is_new(start):
            origin = start.origin
            self._rclone("touch", history.mark_path(self._id, start))
        elif finished:
            return {"outcome": "Finished"}
        else:
            latest = past.latest(self._snapshot_id)
            origin = self._storage.uri(f"runs/{latest}") if latest else NOTHING
        if not self._arrived():
            try:
                self._run_client(origin)
            except Refused:
                if not self._arrived():  # A program may fail after it has submitted its job.
                    raise
        with contextlib.suppress(BucketError):  # The next run tries again.
            for run in past.expired(origin):
                self._rclone("delete", run, "--exclude=/start-*")
        return {"outcome": "Submitted", "origin": origin}

    def _rclone(self, verb: str, path: str, *options: str) -> bytes:
        printed = self._bucket.run(verb, *options, self._bucket.remote(f"{self._storage.folder}/runs/{path}"))
        if printed is None:
            raise BucketError(f"the bucket does not exist, or has lost runs/{path}")
        return printed

    def _snapshot_id(self, folder: str) -> int:
        return history.snapshot_id(folder, self._rclone("cat", f"{folder}/_metadata", f"--head={history.HEADER.size}"))

    def _arrived(self) -> bool:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open("http://127.0.0.1:8081/jobs/overview", timeout=60) as answer:
            return any(job["jid"] == self._id for job in json.load(answer)["jobs"])

    def _run_client(self, origin: str) -> None:
        arguments = client_arguments(self._job, self._id, self._jar(), self._storage.uri("runs"), origin)
        command = java.command(_CLIENT_OPTIONS, "org.apache.flink.client.cli.CliFrontend", *arguments)
        with (WORK / "client.log").open("wb") as log:
            try:
                done = subprocess.run(command, stdout=log, stderr=subprocess.PIPE, timeout=CLIENT_SECONDS)
            except subprocess.TimeoutExpired:
                raise Refused(f"its program did not end within {CLIENT_SECONDS // 60} minutes") from None
            log.write(done.stderr)
        said = done.stderr.decode(errors="replace")
        if done.returncode and "DuplicateJobSubmissionException" in said:
            raise Faulty("it submits more than one job; in SQL, put the INSERTs into one EXECUTE STATEMENT SET")
        if done.returncode:
            raise Refused(cause(said or (WORK / "client.log").read_text(errors="replace")))
        if not self._arrived():
            raise Refused("its program ended without submitting a job")

    def _jar(self) -> Path:
        source, jar = self._job.jar, WORK / "job.jar"
        if source is None:
            return java.HOME / "opt/flink-sql-gateway.jar"
        if source.startswith("/"):
            jar = Path(source)
        elif re.match("https?://", source):
            try:
                with urllib.request.urlopen(source, timeout=60) as answer, jar.open("wb") as file:
                    shutil.copyfileobj(answer, file)
            except (OSError, HTTPException, ValueError) as error:
                raise Refused(f"its jar cannot be fetched: {error}") from None
        elif not self._bucket.get(source, jar):
            raise Refused(f"the backup location has no {source}")
        with jar.open("rb") as content:
            digest = hashlib.file_digest(content, "sha256").hexdigest()
        if self._job.sha256 not in (None, digest):
            raise Refused(f"its jar has the SHA-256 {digest}, and not the declared one")
        return jar


def _outcome(job: Declaration, job_id: str, saved: str, finished: str) -> dict[str, str]:
    given = values.load()
    try:
        return Submission(job, job_id, given).carry_out(saved, finished)
    except (Faulty, Refused, BucketError, OSError, HTTPException) as error:
        secrets = [value for key, value in given.items() if key.startswith("secret.") and key != "secret.username"]
        problem = masked(str(error), secrets)[:400]
        return {"outcome": "Faulty" if isinstance(error, Faulty) else "Refused", "problem": problem}


def _detach() -> None:
    os.setsid()
    quiet = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(quiet, descriptor)


def main(job_id: str, saved: str, finished: str) -> None:
    if (job := declaration.read(java.CONFIG)) is None:
        print(json.dumps({"outcome": "Undeclared"}))
        return
    WORK.mkdir(exist_ok=True)
    result, given = WORK / f"{job_id}.json", values.load()
    name = {"name": job.name or given["cluster.name"], "folder": Storage.of(given).uri(f"runs/{job_id}")}
    with (WORK / "lock").open("w") as lock, contextlib.suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)  # The child inherits it, and holds it for as long as it lives.
        if result.exists():
            print(result.read_text())
            return
        if os.fork() == 0:
            _detach()
            (WORK / "draft").write_text(json.dumps(_outcome(job, job_id, saved, finished) | name))
            (WORK / "draft").rename(result)
            return
    print(json.dumps({"outcome": "Pending"} | name))


if __name__ == "__main__":
    main(*sys.argv[1:])
