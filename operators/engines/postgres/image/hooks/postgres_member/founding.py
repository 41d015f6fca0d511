"""Makes a cluster's first database, empty or from a backup.

All of it happens beside the data folder, so that a crash leaves either a whole database or none.
"""

import shutil
import subprocess
import sys
from collections.abc import Mapping

from platform_agent.backups import restore
from platform_agent.backups.bucket import BucketError

from . import accounts, recovery, settings, volume

_DRAFT = volume.VOLUME / "founding"


def found(given: Mapping[str, str]) -> None:
    shutil.rmtree(_DRAFT, ignore_errors=True)
    if restore.wanted(given):
        try:
            _unpack(given)
            recovery.recover(_DRAFT, given)
        except (recovery.Failed, BucketError, OSError) as error:
            sys.exit(f"moorage: cannot restore: {error}")
        _run(accounts.take_over(given))
    else:
        _initialize(given["secret.username"], given["secret.password"])
        _run(accounts.create(given))
    _DRAFT.rename(volume.DATA)
    volume.note_lead()


def _initialize(username: str, password: str) -> None:
    # The built-in collation is the same in every image, so no upgrade of a library puts an index out of order.
    options = ["--encoding=UTF8", "--locale-provider=builtin", "--locale=C.UTF-8", "--data-checksums"]
    options += [f"--username={username}", "--pwfile=/dev/stdin", "--auth=scram-sha-256", "--no-instructions"]
    subprocess.run(["initdb", *options, _DRAFT], input=f"{password}\n", text=True, check=True)


def _unpack(given: Mapping[str, str]) -> None:
    _DRAFT.mkdir(0o700)
    _DRAFT.chmod(0o700)
    with restore.stream(given) as content:
        tar = subprocess.run(["tar", "--extract", "--directory", _DRAFT], stdin=content, stderr=subprocess.PIPE)
        if tar.returncode:
            raise recovery.Failed(tar.stderr.decode(errors="replace").strip()[-400:])
    (_DRAFT / "patroni.dynamic.json").unlink(missing_ok=True)


def _run(statement: str) -> None:
    """With this cluster's own settings, so that Patroni finds no other limits in the control file."""
    quiet = {"log_statement": "none", "log_min_duration_statement": "-1", "log_min_error_statement": "panic"}
    options = quiet | {"archive_mode": "off", "default_transaction_read_only": "off", "exit_on_error": "on"}
    command = ["postgres", "--single", *settings.arguments(_DRAFT, options), "postgres"]
    if subprocess.run(command, input=f"{statement}\n", text=True, stdout=subprocess.DEVNULL).returncode:
        sys.exit("moorage: cannot set the passwords; PostgreSQL says why above")
