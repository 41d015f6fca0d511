"""The manual's commands for the way from one major version to the next."""

import re
import shlex
from pathlib import Path

import pytest

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(900)]

MANUAL = Path(__file__).parents[3] / "docs/postgres.md"
FILL = """
    CREATE ROLE shop LOGIN PASSWORD 'its own';
    CREATE DATABASE shop OWNER shop;
    \\connect shop
    SET ROLE shop;
    CREATE TABLE orders AS SELECT n, md5(random()::text) FROM generate_series(1, 1000) n;
"""
SUMMARY = """
    SELECT count(*), md5(string_agg(md5, '' ORDER BY n)), (SELECT tableowner FROM pg_tables WHERE tablename = 'orders')
    FROM orders
"""


def test_the_manuals_commands_copy_roles_and_data_from_17_to_18(clusters):
    old = clusters("postgres", "old").create(version="17.10", replicas=1, deletionPolicy="Delete")
    new = clusters("postgres", "new").create(version="18.6", replicas=1, deletionPolicy="Delete")
    old.ready()
    new.ready()
    old.exec(old.member(0), "sh", "-c", f"psql -v ON_ERROR_STOP=1 <<'END'{FILL}END")

    uri = shlex.quote(old.connection()["uri"].removesuffix("/postgres"))
    (commands,) = re.findall(r"```sh\nOLD=\.\.\.(.*?)```", MANUAL.read_text(), re.DOTALL)
    new.exec(new.member(0), "bash", "-e", "-o", "pipefail", "-c", f"OLD={uri}{commands}")

    before, after = (each.exec(each.member(0), "psql", "-At", "-c", SUMMARY, "shop").strip() for each in (old, new))
    assert re.fullmatch(r"1000\|\w{32}\|shop", before)
    assert after == before
    assert new.answer(new.request("RotatePassword")).outcome == "Done"
