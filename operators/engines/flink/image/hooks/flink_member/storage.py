"""The cluster's folder in the project's backup location."""

from collections.abc import Mapping
from dataclasses import dataclass

from platform_agent.backups.bucket import MOUNT, BucketError
from platform_agent.configini import values


@dataclass(frozen=True)
class Storage:
    location: Mapping[str, str]
    folder: str
    """Relative to the location."""

    @classmethod
    def of(cls, given: Mapping[str, str]) -> "Storage":
        location = {key: value.strip() for key, value in values.read_volume(MOUNT).items()}
        if not all(location.get(key) for key in ("bucket", "accessKey", "secretKey")):
            raise BucketError(
                "Flink keeps its jobs and checkpoints in the project's backup location, and the project has none;"
                " an admin gives it one"
            )
        return cls(location, given["flink.folder"])

    def uri(self, path: str) -> str:
        """Of a path in the cluster's folder, as Flink takes it."""
        parts = [self.location["bucket"], self.location.get("prefix", "").strip("/"), self.folder, path]
        return f"s3://{'/'.join(filter(None, parts))}"

    @property
    def settings(self) -> dict[str, str]:
        amazon = f"https://s3.{self.location.get('region') or 'us-east-1'}.amazonaws.com"
        return {
            "s3.endpoint": self.location.get("endpoint") or amazon,
            "s3.path.style.access": "true",
            "s3.access-key": self.location["accessKey"],
            "s3.secret-key": self.location["secretKey"],
            "high-availability.storageDir": self.uri("ha"),
            "execution.checkpointing.dir": self.uri("checkpoints"),
            "execution.checkpointing.savepoint-dir": self.uri("savepoints"),
        }
