"""Work on a whole cluster that restarts nothing: the engine's commands and its upkeep. It yields to all other work."""

from platform_core.planner.situation import Situation
from platform_core.planner.steps import Create, Drain, Exclusive, PrepareRollout, Proposal, Run, Upkeep
from platform_core.resources.spec import PausableStep
from platform_core.resources.status import Wait


def steps(situation: Situation, others: list[Proposal]) -> list[Proposal]:
    """One command at a time, and one that has begun before any other."""
    titles = {command.name: command.title for command in situation.engine.commands}
    begun = {ack.id for ack in situation.status.requests if ack.begun}
    asked = [(id_, request.command) for id_, request in situation.open_requests.items() if request.command in titles]
    for id_, command in sorted(asked, key=lambda each: each[0] not in begun)[:1]:
        if id_ not in begun and (unrest := _unrest(situation, others)):
            return [Wait(action="Run", reasons=[f"{titles[command]}: {unrest}"])]
        if not any(isinstance(step, Drain) for step in others):
            return [Run(command=command, request=id_, reason=titles[command])]

    busy = any(isinstance(step, Exclusive | PrepareRollout) for step in others)
    if situation.status.upkeep and not busy and not situation.paused(PausableStep.UPKEEP):
        return [Upkeep(reason=situation.status.upkeep)]
    return []


def _unrest(situation: Situation, others: list[Proposal]) -> str | None:
    """A command begins only on a cluster that is whole, and as its spec wants it."""
    for member in situation.status.members:
        if not member.serving:
            return f"{member.name} is not serving"
    rolling = situation.status.stable_revision != situation.wanted.number
    if rolling or any(isinstance(step, Wait | Create | Exclusive) for step in others):
        return "a rollout or a change of size finishes first"
    return None
