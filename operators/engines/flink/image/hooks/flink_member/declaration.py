"""Reads job.properties."""

import hashlib
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats import FORMATS

FILE = "job.properties"
NOTHING = "nothing"

_PATH = r"(?!(.*/)?\.\.(/|$))[^\0\n]+"
_FORMS = {
    "name": (r"[\w][\w .-]{0,62}", "up to 63 letters, digits, blanks, dots and dashes"),
    "sql": (f"(?!/){_PATH}", "the path of one of the cluster's files"),
    "jar": (
        rf"https?://[^@/\s]+(/\S*)?|(?!\w+://){_PATH}",
        "an HTTP(S) URL without a login, a path in the backup location, or one in the image",
    ),
    "jar.sha256": (r"[0-9a-f]{64}", "64 lower-case hex digits"),
    "class": (r"[\w$]+(\.[\w$]+)*", "the name of a Java class"),
    "arguments": (r"[^\0]*", "text"),
    "parallelism": (r"[1-9][0-9]{0,3}", "a number from 1 to 9999"),
    "start.from": (rf"{NOTHING}|s3://\S+", f"`{NOTHING}`, or the s3:// address of a savepoint or checkpoint"),
    "start.id": (r".+", "one line"),
    "allowNonRestoredState": (r"true|false", "true or false"),
}
_OVERRULING = re.compile(
    r"\bSET\s+'?(execution\.(?:savepoint|state-recovery)\.path|state\.(?:checkpoints|savepoints)\.dir"
    r"|execution\.checkpointing\.(?:dir|savepoint-dir|externalized-checkpoint-retention))\b",
    re.IGNORECASE,
)
_NEEDS = {"jar.sha256": "jar", "class": "jar", "arguments": "jar", "start.id": "start.from"}


class Faulty(Exception):
    """The job cannot start until its files change."""


@dataclass(frozen=True)
class Start:
    """An order to start from something else than the latest state. Each is obeyed once."""

    origin: str
    mark: str


@dataclass(frozen=True)
class Declaration:
    name: str | None
    sql: Path | None
    jar: str | None
    sha256: str | None
    entry_class: str | None
    arguments: list[str]
    parallelism: str | None
    start: Start | None
    allow_non_restored_state: bool


def read(folder: Path) -> Declaration | None:
    """None if it declares no job."""
    if not (given := _settings((folder / FILE).read_bytes().decode("utf-8-sig", "replace"))):
        return None
    if ("sql" in given) == ("jar" in given):
        raise Faulty(f"{FILE}: give either sql or jar")
    for key, needed in _NEEDS.items():
        if key in given and needed not in given:
            raise Faulty(f"{FILE}: {key} needs {needed}")
    sql = folder / given["sql"] if "sql" in given else None
    if sql and not sql.is_file():
        raise Faulty(f"{FILE}: the cluster has no file {given['sql']}")
    if sql and (found := _OVERRULING.search(re.sub(r"(?m)^\s*--.*", "", sql.read_text(errors="replace")))):
        raise Faulty(
            f"{given['sql']} sets {found[1]}, and Moorage says where the job's state is; see start.from in {FILE}"
        )
    try:
        arguments = shlex.split(given.get("arguments", ""))
    except ValueError as error:
        raise Faulty(f"{FILE}: arguments cannot be read: {error}") from None
    origin = given.get("start.from")
    mark = hashlib.sha256(f"{origin}\n{given.get('start.id', '')}".encode()).hexdigest()[:16]
    return Declaration(
        name=given.get("name"),
        sql=sql,
        jar=given.get("jar"),
        sha256=given.get("jar.sha256"),
        entry_class=given.get("class"),
        arguments=arguments,
        parallelism=given.get("parallelism"),
        start=Start(origin, mark) if origin else None,
        allow_non_restored_state=given.get("allowNonRestoredState") == "true",
    )


def _settings(text: str) -> dict[str, str]:
    properties = FORMATS["properties"]
    try:
        settings = list(properties.settings(properties.split(text), FILE))
    except ConfigError as error:
        raise Faulty(str(error)) from None
    for setting in settings:
        place = f"{FILE}, line {setting.first + 1}"
        if setting.key not in _FORMS:
            raise Faulty(f"{place}: {setting.key} is none of {', '.join(_FORMS)}")
        pattern, form = _FORMS[setting.key]
        if not re.fullmatch(pattern, setting.value.strip()):
            raise Faulty(f"{place}: {setting.key} must be {form}")
    return {setting.key: setting.value.strip() for setting in settings}
