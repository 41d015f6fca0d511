"""Makes the data folder on an empty volume. Unless it is restored, it has no transaction, and counts as empty still."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping

from pymysql.converters import escape_string

from platform_agent.backups.restore import wanted

from . import restore
from .group import CONFIG, DATA, logins, say

_FIXED_AT_CREATION = ("lower_case_table_names", "innodb_page_size", "innodb_data_file_path")


def create(given: Mapping[str, str]) -> None:
    """It appears whole or not at all."""
    say("the volume is empty; making a data folder")
    draft = DATA.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    with tempfile.NamedTemporaryFile("w") as script:
        script.write(_accounts(given))
        script.flush()
        # Not with the cluster's file: no plugin is loaded yet, so their options would be refused as unknown.
        options = ["--no-defaults", "--initialize-insecure", f"--datadir={draft}", f"--init-file={script.name}"]
        done = subprocess.run(["mysqld", *options, "--innodb-redo-log-capacity=16M", *_lasting_options()])
    if done.returncode:
        sys.exit("moorage: the data folder could not be made")
    if wanted(given) and given["member.ordinal"] == "0":
        restore.load(draft, given)
    draft.rename(DATA)


def _accounts(given: Mapping[str, str]) -> str:
    lines = ["DROP USER root@localhost;"]
    for name, password in logins(given).items():
        account = f"'{escape_string(name)}'@'%'"
        lines.append(f"CREATE USER {account} IDENTIFIED BY '{escape_string(password)}';")
        lines.append(f"GRANT ALL ON *.* TO {account} WITH GRANT OPTION;")
    return "\n".join(lines) + "\n"


def _lasting_options() -> list[str]:
    command = ["my_print_defaults", f"--defaults-file={CONFIG}", "mysqld", "server"]
    options = subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace").stdout.splitlines()
    return [each for each in options if each.partition("=")[0].replace("-", "_").endswith(_FIXED_AT_CREATION)]
