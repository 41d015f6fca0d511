"""The formats whose settings can be owned. Each is read exactly as its engines read it."""

from platform_agent.configini.formats import properties, redis
from platform_agent.configini.formats.base import Format

FORMATS: dict[str, Format] = {"redis": redis.FORMAT, "properties": properties.FORMAT}
