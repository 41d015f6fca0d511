"""How members map to Kafka's nodes: their ids, their roles and their ports."""

from collections.abc import Mapping

from platform_core.resources import names
from platform_core.resources.spec import MAX_REPLICAS

BROKER, CONTROLLER = "broker", "controller"

INTERNAL_USER = "moorage"
"""As whom members and the operator log in."""

REPLICATION_PORT = 9091
CLIENT_PORT = 9092
CONTROLLER_PORT = 9093
EXTERNAL_PORT = 9094

_FIRST_CONTROLLER_ID = 1000
_MOST_VOTING_BROKERS = 5


def node_id(pool: str, ordinal: int) -> int:
    return ordinal if pool == BROKER else _FIRST_CONTROLLER_ID + ordinal


def member_name(cluster: str, id_: int) -> str | None:
    """None for an id that no member can have."""
    pool, ordinal = (BROKER, id_) if id_ < _FIRST_CONTROLLER_ID else (CONTROLLER, id_ - _FIRST_CONTROLLER_ID)
    return names.member_name(cluster, pool, ordinal) if ordinal < MAX_REPLICAS else None


def votes(pool: str, ordinal: int, sizes: Mapping[str, int]) -> bool:
    """Without a controller pool, the first brokers are the controllers."""
    return pool == CONTROLLER or (not sizes.get(CONTROLLER) and ordinal < _MOST_VOTING_BROKERS)
