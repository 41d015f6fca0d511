import pytest

from operators.engines.kafka.definition import DEFINITION as KAFKA
from operators.engines.redis.definition import DEFINITION
from platform_core.config.bundle import ConfigError
from platform_core.config.checks import MAX_WARNINGS, check_files, preview
from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import EngineSpec
from platform_core.resources.spec import ClusterSpec

ENGINE = EngineSpec.model_validate(DEFINITION.wire() | {"placeholders": {"redis.extra": "Known only to the operator."}})


def cluster(**spec):
    return Cluster("cache", "demo", ClusterSpec.model_validate(spec))


def test_warnings_name_each_owned_key_and_caution_with_its_line():
    warnings = check_files(ENGINE, cluster(), {"redis.conf": b"timeout 1\nslaveof a 1\n\nappendonly no\n"})
    assert [warning.partition(" by ")[0].partition(", a")[0] for warning in warnings] == [
        "redis.conf, line 2: slaveof is removed",
        "redis.conf, line 4: with appendonly no",
    ]


def test_a_warning_about_a_key_that_is_not_text_can_be_printed():
    kafka = EngineSpec.model_validate(KAFKA.wire())
    (warning,) = check_files(kafka, cluster(), {"server.properties": b"zookeeper.\\ud800\xff=1"})
    assert "zookeeper.\ufffd\ufffd is removed" in warning


def test_warnings_are_bounded():
    warnings = check_files(ENGINE, cluster(), {"redis.conf": b"port 1\n" * 1000})
    assert warnings[MAX_WARNINGS:] == ["redis.conf, line 201: 800 more warnings, from here on"]


def test_only_secrets_that_the_cluster_lists_may_be_used():
    files = {"key.pem": b"@@{secret.tls.tls.key}"}
    assert check_files(ENGINE, cluster(config={"secrets": ["tls"]}), files) == []
    with pytest.raises(ConfigError, match=r"key.pem, line 1: .*spec.config.secrets"):
        check_files(ENGINE, cluster(config={"secrets": ["tls-other"]}), files)


def test_a_preview_has_each_members_own_values_and_no_secret():
    files = {"a": b"@@{member.name} @@{member.heapMiB} @@{pool.redis.replicas} @@{secret.password} @@{redis.extra}"}
    sized = cluster(replicas=2, members={"cache-redis-1": {"resources": {"limits": {"memory": "1Gi"}}}})
    assert [preview(ENGINE, sized, files, "redis", ordinal).files["a"] for ordinal in (0, 1)] == [
        b"cache-redis-0 128 2 ******** <redis.extra>",
        b"cache-redis-1 512 2 ******** <redis.extra>",
    ]
