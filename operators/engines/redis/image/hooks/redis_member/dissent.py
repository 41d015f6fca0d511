"""Notices a Sentinel that cannot come round to the others' view by itself.

A Sentinel gives way only to a higher epoch. One that names another primary in the same epoch stays at odds for ever.
"""

from collections.abc import Collection

from .group import Belief, Group

PATIENCE_SECONDS = 30
"""Longer than a failover, and than news of one takes."""


def overruled(own: Belief, others: Collection[Belief], members: int) -> str | None:
    """The primary with which a majority of all Sentinels is content, if this one's view is another and no newer."""
    content = [each.primary for each in others if each.flags == ["master"] and each.epoch >= own.epoch]
    agreed = next((primary for primary in content if 2 * content.count(primary) > members), None)
    return agreed if agreed != own.primary or "failover_in_progress" in own.flags else None


class Dissent:
    def __init__(self) -> None:
        self._since: float | None = None

    def lasts(self, own: Belief | None, now: float) -> bool:
        """The others are asked only once in a while, and only while this Sentinel finds fault with its primary."""
        if own is None or own.flags == ["master"]:
            self._since = None
        elif self._since is None:
            self._since = now
        elif now - self._since > PATIENCE_SECONDS:
            self._since, group = now, Group.load()
            others = group.beliefs([host for host in group.hosts if host != group.me]).values()
            agreed = overruled(own, others, len(group.hosts))
            return agreed is not None and group.is_primary(agreed)
        return False
