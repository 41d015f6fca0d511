"""Edits that start and cancel a command. One that cannot begin now is not refused: it waits, until it expires."""

from dataclasses import dataclass

from platform_api.audit.trail import Deed
from platform_api.clusters import requests
from platform_api.clusters.writer import Draft
from platform_api.web.problems import Problem
from platform_core.resources.engine import Command, EngineSpec
from platform_core.resources.requests import Action


def command_of(engine: EngineSpec, name: str) -> Command:
    commands = {command.name: command for command in engine.commands}
    if name not in commands:
        choice = f"choose {', '.join(commands)}" if commands else "it has none"
        raise Problem.of_field("command", f"{engine.title} has no command {name}; {choice}", 404)
    return commands[name]


@dataclass
class Start:
    command: Command
    id: str = ""
    """Of the request that stands for this one, once the edit has run."""

    async def __call__(self, draft: Draft) -> None:
        self.id = requests.place(draft, Action.RUN, command=self.command.name)
        if self.id == draft.id:
            draft.deeds[Deed.RUN_COMMAND] = {"command": self.command.name, "request": self.id}
        if self.command.irreversible:
            draft.warnings.append(f"{self.command.title}: this cannot be undone")
        draft.blockers += requests.held_by(draft, self.id)


@dataclass(frozen=True)
class Cancel:
    command: Command

    async def __call__(self, draft: Draft) -> None:
        name = self.command.name
        ids = [id_ for id_, request in requests.open_requests(draft).items() if request.command == name]
        for id_ in ids:
            requests.withdraw(draft, id_)
        if ids:
            draft.deeds[Deed.CANCEL_COMMAND] = {"command": name, "requests": ids}
