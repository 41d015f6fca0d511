from datetime import datetime

from platform_core.db.mirror import Mirrored
from platform_core.resources.base import Model


class EventView(Model):
    uid: str
    type: str
    """Normal or Warning."""
    reason: str
    message: str
    count: int
    first_at: datetime
    last_at: datetime
    object_kind: str
    object_name: str
    source: str

    @classmethod
    def of(cls, row: Mirrored) -> "EventView":
        event = row.body
        return cls(
            uid=row.uid,
            type=event.get("type", "Normal"),
            reason=event.get("reason", ""),
            message=event.get("message", ""),
            count=event["count"],
            first_at=event["firstTimestamp"],
            last_at=event["lastTimestamp"],
            object_kind=event["involvedObject"].get("kind", ""),
            object_name=event["involvedObject"].get("name", ""),
            source=event["source"]["component"],
        )
