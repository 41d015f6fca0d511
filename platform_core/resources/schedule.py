"""Cron schedules in a time zone. A slot is one instant, in UTC, at which a schedule is due.

On a daylight-saving night a fixed time that the clock skips is due right after the jump, and one that it repeats is
due once, as under Debian's cron.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice, takewhile
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

FIVE_FIELDS = "give five fields: minute, hour, day of the month, month and day of the week, such as 0 2 * * *"

_zones = cache(available_timezones)


def cron_problem(cron: str) -> str | None:
    if len(cron.split()) != 5:
        return FIVE_FIELDS
    try:
        never = next(CronSim(cron, datetime.now(UTC)), None) is None
    except CronSimError as error:
        return f"{str(error).lower()}; {FIVE_FIELDS}"
    return "no day matches it" if never else None


def zone_problem(zone: str) -> str | None:
    return None if zone in _zones() else "it is no IANA time zone; give one such as UTC or Asia/Shanghai"


@dataclass(frozen=True)
class Schedule:
    """Its methods need a schedule that has no `problem`."""

    cron: str
    zone: str

    @property
    def problem(self) -> str | None:
        found = {"schedule": cron_problem(self.cron), "timeZone": zone_problem(self.zone)}
        return "; ".join(f"{field}: {cause}" for field, cause in found.items() if cause) or None

    def upcoming(self, after: datetime, count: int = 3) -> list[datetime]:
        return list(islice((slot for slot in self._slots(after) if slot > after), count))

    def due(self, after: datetime, now: datetime) -> datetime | None:
        """The last slot that is later than `after` and has come. So any number of missed slots make one."""
        slots = self._slots(now + timedelta(seconds=1), reverse=True)
        if slot := next((slot for slot in slots if slot <= now), None):
            # Going back from the hour that a clock repeats skips what was due in its first pass.
            slot = max([slot, *takewhile(lambda later: later <= now, self._slots(slot))])
        return slot if slot and slot > after else None

    def _slots(self, start: datetime, *, reverse: bool = False) -> Iterator[datetime]:
        """In the hour that a clock repeats, the first may lie on the wrong side of `start`."""
        return (slot.astimezone(UTC) for slot in CronSim(self.cron, start.astimezone(ZoneInfo(self.zone)), reverse))
