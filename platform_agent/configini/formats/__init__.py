"""The formats whose settings can be owned. Each is read exactly as its engines read it."""

from platform_agent.configini.formats import mysql, postgres, properties, redis
from platform_agent.configini.formats.base import Format

FORMATS: dict[str, Format] = {
    "redis": redis.FORMAT,
    "mysql": mysql.FORMAT,
    "properties": properties.FORMAT,
    "postgres": postgres.FORMAT,
}
