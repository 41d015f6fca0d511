"""What a cluster's backups amount to, and which of them retention lets go. `backups` are always one cluster's own."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from platform_core.resources.backup import Backup, BackupPhase
from platform_core.resources.spec import BackupPlan
from platform_core.resources.status import BackupSummary

OVERDUE_AFTER = timedelta(hours=1)
FAILURES_KEPT = 3


def summarize(
    plan: BackupPlan | None,
    before: BackupSummary | None,
    backups: Sequence[Backup],
    location_problem: str | None,
    now: datetime,
) -> BackupSummary | None:
    """It changes only when a backup does or a slot passes, so an idle cluster causes no write."""
    plan = plan if plan and plan.enabled else None
    if plan is None and not backups:
        return None
    last = max((backup for backup in backups if backup.good), key=began, default=None)
    ended = [backup for backup in backups if backup.status.completed_at and not backup.spec.discard]
    newest = max(ended, key=began, default=None)
    failure = f"{newest.name} failed: {newest.status.message}" if newest and not newest.good else None
    summary = BackupSummary(last=last.name if last else None, last_at=began(last) if last else None, problem=failure)
    if plan is None:
        return summary
    if problem := plan.timetable.problem:
        return summary.model_copy(update={"problem": f"spec.backup.{problem}"})

    schedule = f"{plan.schedule} {plan.time_zone}"
    known = before if before and before.schedule == schedule else BackupSummary()
    since = known.since or now.replace(microsecond=0)
    missed = plan.timetable.due(max(since, summary.last_at or since), now - OVERDUE_AFTER)
    running = any(backup.status.phase is BackupPhase.RUNNING for backup in backups)
    return summary.model_copy(
        update={
            "problem": location_problem or failure,
            "overdue": missed is not None and not running,
            "schedule": schedule,
            "since": since,
            # A slot that has not come is somebody's mistake, and must not silence the schedule until then.
            "due_after": max(
                [known.due_after or since, *(b.spec.slot for b in backups if b.spec.slot and b.spec.slot <= now)]
            ),
            "next_runs": plan.timetable.upcoming(now),
        }
    )


def warnings(summary: BackupSummary | None) -> list[str]:
    if summary is None:
        return []
    found = ["a backup is overdue"] if summary.overdue else []
    return [*found, f"backups: {summary.problem}"] if summary.problem else found


def began(backup: Backup) -> datetime:
    return backup.status.started_at or backup.created


def expired(keep: int, backups: Sequence[Backup]) -> list[Backup]:
    """A complete backup goes only for `keep` newer complete ones, so failures and age never take the last."""
    scheduled = _scheduled(backups)
    good = [backup for backup in scheduled if backup.good]
    failed = [backup for backup in scheduled if backup.status.phase is BackupPhase.FAILED]
    # One that was found in the bucket is pending too, until its status has been read from there.
    superseded = [b for b in scheduled[1:] if b.status.phase is BackupPhase.PENDING and not b.spec.folder]
    return [*good[max(keep, 1) :], *failed[FAILURES_KEPT:], *superseded]


def log_anchor(keep: int, backups: Sequence[Backup]) -> Backup | None:
    """The backup from which the archived log is kept. Until the schedule has filled `keep`, all of it is."""
    good = [backup for backup in _scheduled(backups) if backup.good]
    return good[keep - 1] if len(good) >= keep else None


def _scheduled(backups: Sequence[Backup]) -> list[Backup]:
    """The newest first. A slot that lay ahead when its backup was made must not outrank every real one."""
    scheduled = (backup for backup in backups if backup.spec.slot and not backup.spec.discard)
    return sorted(scheduled, key=lambda backup: min(backup.spec.slot or backup.created, backup.created), reverse=True)
