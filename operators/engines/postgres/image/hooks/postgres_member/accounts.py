"""The role with which Patroni, replicas, backups and the operator log in. `postgres` is the clients' alone."""

import base64
import hashlib
import hmac
import os

INTERNAL = "moorage"
_ROUNDS = 4096


def statement(verb: str, password: str) -> str:
    """With a SCRAM verifier, so that the password is in no log, whatever the user's file has logged."""
    salt = os.urandom(16)
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, _ROUNDS)
    stored = hashlib.sha256(hmac.digest(salted, b"Client Key", "sha256")).digest()
    parts = (base64.b64encode(part).decode() for part in (salt, stored, hmac.digest(salted, b"Server Key", "sha256")))
    verifier = "SCRAM-SHA-256${}:{}${}:{}".format(_ROUNDS, *parts)
    return f"{verb} ROLE {INTERNAL} LOGIN SUPERUSER REPLICATION PASSWORD '{verifier}'"
