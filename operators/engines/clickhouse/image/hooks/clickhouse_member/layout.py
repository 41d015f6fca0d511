"""The two files that Moorage adds to the user's. ClickHouse reads them again whenever they change."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from .server import OPERATOR, PEER

CONFIG = Path("/config")
SERVERS, USERS = "config.d/zz-moorage.xml", "users.d/zz-moorage.xml"
CLUSTER = "main"
OPEN, LEAVING = Path("/tmp/open"), Path("/tmp/leaving")

_CLOSED = "moorage_closed"
_LIMITS = """readonly force_index_by_date force_primary_key max_execution_time max_result_rows max_result_bytes
max_rows_to_read max_bytes_to_read max_columns_to_read max_rows_to_group_by max_rows_to_sort"""
_UNLIMITED = dict.fromkeys(_LIMITS.split(), "0") | {"allow_ddl": "1"}
"""Every profile begins as a copy of the user's `default`."""


@dataclass(frozen=True)
class Place:
    """Members go by their short names, which are Services that keep their addresses."""

    cluster: str
    ordinal: int
    per_shard: int
    listed: int
    """So many members, from the first on, take part in distributed queries."""

    @classmethod
    def of(cls, given: Mapping[str, str]) -> "Place":
        numbers = (int(given[key]) for key in ("member.ordinal", "clickhouse.replicasPerShard", "clickhouse.listed"))
        return cls(given["cluster.name"], *numbers)

    @property
    def shard(self) -> int:
        return self.ordinal // self.per_shard + 1

    @property
    def shards(self) -> list[list[str]]:
        names = [self.name(ordinal) for ordinal in range(self.listed)]
        return [names[first : first + self.per_shard] for first in range(0, self.listed, self.per_shard)]

    @property
    def twins(self) -> list[str]:
        first = (self.shard - 1) * self.per_shard
        return [self.name(ordinal) for ordinal in range(first, first + self.per_shard) if ordinal != self.ordinal]

    def name(self, ordinal: int) -> str:
        return f"{self.cluster}-server-{ordinal}"


def servers(root: str, place: Place, internal_password: str, *, ipv6: bool) -> Element:
    top = _add(Element(root), listen_host="::" if ipv6 else "0.0.0.0")
    _add(SubElement(top, "macros"), cluster=CLUSTER, shard=str(place.shard), replica=place.name(place.ordinal))
    cluster = SubElement(SubElement(top, "remote_servers"), CLUSTER)
    for members in place.shards:
        shard = _add(SubElement(cluster, "shard"), internal_replication="true")
        for member in members:
            _add(
                SubElement(shard, "replica"),
                host=member,
                port="9000",
                user=PEER,
                password=_peers_password(internal_password),
            )
    return top


def users(root: str, given: Mapping[str, str], closed_to: Iterable[str]) -> Element:
    """`closed_to` are the users who may only read."""
    top = Element(root)
    profiles, accounts, quotas = (SubElement(top, name) for name in ("profiles", "users", "quotas"))
    quotas.extend([Element("default"), Element(OPERATOR)])
    SubElement(profiles, "default")
    _add(SubElement(profiles, OPERATOR), **_UNLIMITED)
    _add(SubElement(profiles, _CLOSED), readonly="2")
    _add(SubElement(accounts, "default"), password_sha256_hex=_digest(given["secret.password"]))
    internal = given["secret.internalPassword"]
    for name, profile, password in ((OPERATOR, OPERATOR, internal), (PEER, "default", _peers_password(internal))):
        account = _add(SubElement(accounts, name), password_sha256_hex=_digest(password), quota=OPERATOR)
        _add(SubElement(account, "networks"), ip="::/0")
        _add(account, profile=profile)
    known = {account.tag: account for account in accounts}
    for name in closed_to:
        account = known[name] if name in known else SubElement(accounts, name)
        account[:] = [child for child in account if child.tag != "profile"]
        SubElement(account, "profile", replace="replace").text = _CLOSED
    return top


def keep(given: Mapping[str, str], config: Path = CONFIG) -> None:
    """Brings the files in line with the values.

    A member that is not listed takes no writes from clients, but still those that were under way from other servers.
    """
    place, leaving = Place.of(given), LEAVING.exists()
    server_root, user_root = (ElementTree.parse(config / name).getroot() for name in ("config.xml", "users.xml"))
    is_open = place.ordinal < place.listed and not leaving
    parts = [ElementTree.parse(path).getroot() for path in config.glob("users.d/*.xml") if path != config / USERS]
    clients = {"default", *(user.tag for each in (user_root, *parts) for user in each.findall("users/*"))}
    closed_to = [] if is_open else sorted(clients | {PEER} if leaving else clients)
    _write(config / USERS, users(user_root.tag, given, closed_to))
    ipv6 = Path("/proc/net/if_inet6").exists()
    _write(config / SERVERS, servers(server_root.tag, place, given["secret.internalPassword"], ipv6=ipv6))
    if is_open:
        OPEN.touch()
    else:
        OPEN.unlink(missing_ok=True)


def _add(parent: Element, **children: str) -> Element:
    for name, text in children.items():
        SubElement(parent, name).text = text
    return parent


def _peers_password(internal_password: str) -> str:
    """ClickHouse 18 puts it into the names of folders, so it is short, and opens no other account."""
    return _digest(f"peer {internal_password}")[:16]


def _digest(password: str) -> str:
    return hashlib.sha256(password.encode()).hexdigest()


def _write(path: Path, content: Element) -> None:
    text = ElementTree.tostring(content)
    if not path.exists() or path.read_bytes() != text:
        path.parent.mkdir(exist_ok=True)
        path.with_suffix(".draft").write_bytes(text)
        path.with_suffix(".draft").replace(path)
