"""Where Postgres is. It stands apart from the other settings so that operators load no database driver."""

import re

import psycopg
from pydantic import Field, SecretStr, field_validator

from platform_core.settings import Settings, malformed_url

_FORM = "postgresql://user:password@host/database"


class DatabaseSettings(Settings):
    database_url: SecretStr = Field(description=_FORM)

    @field_validator("database_url")
    @classmethod
    def _readable(cls, url: SecretStr) -> SecretStr:
        """libpq's errors quote the URL, or the piece of a password that it took for a host, port or database."""
        try:
            parts = psycopg.conninfo.conninfo_to_dict(url.get_secret_value())
        except (psycopg.Error, ValueError):
            raise malformed_url(_FORM) from None
        hosts = str(parts.get("host", "")).split(",")
        strayed = any("@" in host for host in hosts if not host.startswith("/")) or "@" in str(parts.get("dbname"))
        if not parts or strayed or not re.fullmatch(r"[0-9,]*", str(parts.get("port", ""))):
            raise malformed_url(_FORM)
        return url
