"""Gives each project a backup location, in place of an admin. Run as `python -m platform_sandbox.locations FOLDER`."""

import asyncio
import contextlib
import hmac
import json
import sys
from pathlib import Path

import structlog
from pydantic import SecretStr

from operators.runtime.queue import Key, Queue
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict
from platform_core.kube.informer import Informer
from platform_core.kube.kinds import NAMESPACE, SECRET, Json
from platform_core.logs import configure_logging
from platform_core.resources import names
from platform_core.resources.backup import BackupLocation
from platform_sandbox.state import BACKUP_BUCKET, Folder, State
from platform_sandbox.stores import S3_USER
from platform_sandbox.system import run, write_private

_WORKERS = 4
_GROUP = "projects"
"""It has the policy. Attaching that to each account would cost four more rounds of Argon2."""
_POLICY_NAME = "own-backups"
# One policy serves every project, since an account's folder has the account's name.
_POLICY = {
    "Version": "2012-10-17",
    "Statement": [
        {
            "Effect": "Allow",
            "Action": ["s3:ListBucket"],
            "Resource": [f"arn:aws:s3:::{BACKUP_BUCKET}"],
            "Condition": {"StringLike": {"s3:prefix": ["${aws:username}/*"]}},
        },
        {
            "Effect": "Allow",
            "Action": [
                "s3:GetObject",
                "s3:PutObject",
                "s3:DeleteObject",
                "s3:AbortMultipartUpload",
                "s3:ListMultipartUploadParts",
            ],
            "Resource": [f"arn:aws:s3:::{BACKUP_BUCKET}/${{aws:username}}/*"],
        },
    ],
}

log = structlog.get_logger()


class Locations:
    def __init__(self, kube: KubeClient, state: State) -> None:
        self._kube = kube
        self._state = state
        self._projects = Informer(kube, NAMESPACE, labels=names.PROJECT)
        self._queue = Queue("locations")
        self._served = state.folder.data("locations")
        """A file for each namespace that has had a location, by UID. What an admin does with it then is final."""
        self._prepared = state.folder.milestone("backup-policy")
        self._preparing = asyncio.Lock()

    async def run(self) -> None:
        self._served.mkdir(exist_ok=True)
        self._projects.subscribe(self._on_project)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._projects.run())
            tasks.create_task(self._queue.run(self._serve, _WORKERS))

    def _on_project(self, old: Json | None, new: Json | None) -> None:
        if new:
            self._queue.add(("", new["metadata"]["name"]))

    async def _serve(self, key: Key) -> None:
        project = key[1]
        namespace = self._projects.get(None, project)
        if namespace is None or "deletionTimestamp" in namespace["metadata"]:
            return
        uid = namespace["metadata"]["uid"]
        if (self._served / uid).exists():
            return
        if await self._kube.find(SECRET, project, names.BACKUP_LOCATION) is None:
            location = self._location(project, uid)
            await asyncio.to_thread(self._open_account, location)
            async with self._preparing:  # Only now, since a group begins with its first member.
                await asyncio.to_thread(self._prepare_bucket)
            metadata = {"namespace": project, "name": names.BACKUP_LOCATION}
            with contextlib.suppress(Conflict):
                await self._kube.create(SECRET, {"metadata": metadata, "stringData": location.secret_data()})
                log.info("Gave a backup location", project=project, address=location.address)
        (self._served / uid).touch()

    def _location(self, project: str, uid: str) -> BackupLocation:
        """The key follows from the UID: a retry makes the same one, and a new project of the name ends the old one."""
        account = f"project-{project}"
        key = hmac.new(self._state.passwords.s3.encode(), uid.encode(), "sha256").hexdigest()[:40]
        return BackupLocation(
            endpoint=self._state.s3_url,
            bucket=BACKUP_BUCKET,
            prefix=account,
            access_key=account,
            secret_key=SecretStr(key),
        )

    def _prepare_bucket(self) -> None:
        if not self._prepared.exists():
            policy = self._state.folder.config("backup-policy.json")
            write_private(policy, json.dumps(_POLICY))
            self._mc("mb", "--ignore-existing", f"s3/{BACKUP_BUCKET}")
            self._mc("admin", "policy", "create", "s3", _POLICY_NAME, str(policy))
            self._mc("admin", "policy", "attach", "s3", _POLICY_NAME, f"--group={_GROUP}")
            self._prepared.touch()

    def _open_account(self, location: BackupLocation) -> None:
        keys = f"{location.access_key}\n{location.secret_key.get_secret_value()}\n"
        self._mc("admin", "user", "add", "s3", stdin=keys)
        self._mc("admin", "group", "add", "s3", _GROUP, location.access_key)

    def _mc(self, *arguments: str, stdin: str = "") -> None:
        state = self._state
        server = state.s3_url.replace("://", f"://{S3_USER}:{state.passwords.s3}@")
        command = [str(state.tools.s3_client), f"--config-dir={state.folder.data('mc')}", *arguments]
        run(*command, stdin=stdin, env={"MC_HOST_s3": server, "HOME": str(state.folder.data("home"))}, timeout=20)


async def main(folder: Folder) -> None:
    configure_logging("info")
    async with KubeClient.connect(folder.kubeconfig(), "moorage-sandbox") as kube:
        await Locations(kube, State.load(folder)).run()


if __name__ == "__main__":
    asyncio.run(main(Folder(Path(sys.argv[1]))))
