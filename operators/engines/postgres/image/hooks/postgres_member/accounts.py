"""The role with which Patroni, replicas, backups and the operator log in. `postgres` is the clients' alone."""

import base64
import hashlib
import hmac
import os
from collections.abc import Mapping

INTERNAL = "moorage"
_ROUNDS = 4096


def create(given: Mapping[str, str]) -> str:
    verifier = _verifier(given["secret.internalPassword"])
    return f"CREATE ROLE {INTERNAL} LOGIN SUPERUSER REPLICATION PASSWORD '{verifier}'"


def take_over(given: Mapping[str, str]) -> str:
    """For a restored database, so that its source's passwords never open it.

    ALTER ROLE would fail the restore if a person had renamed the clients' role.
    """
    passwords = {INTERNAL: given["secret.internalPassword"], given["secret.username"]: given["secret.password"]}
    return "; ".join(
        f"UPDATE pg_authid SET rolpassword = '{_verifier(password)}' WHERE rolname = '{role}'"
        for role, password in passwords.items()
    )


def _verifier(password: str) -> str:
    """SCRAM's, so that the password is in no log, whatever the user's file has logged."""
    salt = os.urandom(16)
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _ROUNDS)
    stored = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    parts = (base64.b64encode(part).decode() for part in (salt, stored, hmac.digest(salted, b"Server Key", "sha256")))
    return "SCRAM-SHA-256${}:{}${}:{}".format(_ROUNDS, *parts)
