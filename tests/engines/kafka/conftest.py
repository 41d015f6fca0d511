import secrets

import pytest

from tests.api.harness import Cluster


@pytest.fixture
def cluster(clusters, admin):
    """Not yet created. `cluster.api` is a client for its routes."""
    cluster = clusters("kafka", f"kafka-{secrets.token_hex(2)}")
    cluster.api = Cluster(admin, cluster.project, cluster.name)
    yield cluster
    cluster.change(deletionPolicy="Delete")
    cluster.delete()
