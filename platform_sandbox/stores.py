"""The platform's own PostgreSQL, Redis and S3 server."""

import os
import shutil

from platform_sandbox.state import State
from platform_sandbox.system import run, write_private

S3_USER = "moorage"
_NOBODY = 65534


def initialise_postgres(state: State) -> None:
    data = state.folder.data("postgres")
    if not state.folder.milestone("initdb").exists():
        shutil.rmtree(data, ignore_errors=True)
        options = ["--username=postgres", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"]
        password = state.folder.config("postgres.password")
        write_private(password, state.passwords.postgres)
        run(*_not_root(), state.tools.conda / "bin/initdb", *options, f"--pwfile={password}", data, timeout=300)
        state.folder.milestone("initdb").touch()
    # After a crash, the process number in this file may be some other program's, and would keep PostgreSQL out.
    (data / "postmaster.pid").unlink(missing_ok=True)


def postgres_command(state: State) -> list[str]:
    settings = {
        "port": state.ports["postgres"],
        "listen_addresses": "127.0.0.1",
        "unix_socket_directories": "",
        "max_connections": 300,
        "dynamic_shared_memory_type": "mmap",  # In the data folder, where a crash leaves nothing on the machine.
    }
    options = [f"--{name}={value}" for name, value in settings.items()]
    return [*_not_root(), "postgres", "-D", str(state.folder.data("postgres")), *options]


def redis_command(state: State) -> list[str]:
    config = state.folder.config("redis.conf")
    write_private(
        config, f'bind 127.0.0.1\nport {state.ports["redis"]}\nrequirepass {state.passwords.redis}\nsave ""\n'
    )
    return ["redis-server", str(config)]


def s3_command(state: State) -> list[str]:
    address = f"--address={state.address}:{state.ports['s3']}"
    return ["minio", "server", "--quiet", address, str(state.folder.data("s3"))]


def s3_environment(state: State) -> dict[str, str]:
    switches = {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off"}
    return {"MINIO_ROOT_USER": S3_USER, "MINIO_ROOT_PASSWORD": state.passwords.s3, **switches}


def _not_root() -> list[str]:
    """PostgreSQL refuses to run as root. As `nobody` it must still get into root's folders, where its files are."""
    if os.geteuid() != 0:
        return []
    user = [f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups", "--securebits=+no_setuid_fixup"]
    return ["setpriv", *user, "--inh-caps=+dac_override", "--ambient-caps=+dac_override", "--pdeathsig=keep"]
