"""Whatever a cluster's files hold, each engine's rules give a rendering or a ConfigError, and soon."""

import contextlib
import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from operators.engines.kafka.definition import DEFINITION as KAFKA
from operators.engines.mysql.definition import DEFINITION as MYSQL
from operators.engines.postgres.definition import DEFINITION as POSTGRES
from operators.engines.redis.definition import DEFINITION as REDIS
from operators.engines.spark.definition import DEFINITION as SPARK
from operators.engines.zookeeper.definition import DEFINITION as ZOOKEEPER
from platform_agent.configini.budget import MAX_INCLUDE_DEPTH, MAX_PARSED_BYTES
from platform_agent.configini.render import decode
from platform_agent.configini.rules import Rules
from platform_api.plans.diffs import file_diffs
from platform_core.config.bundle import MAX_FILE_BYTES, ConfigError, digest
from platform_core.config.checks import check_files, preview
from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import EngineSpec
from platform_core.resources.spec import ClusterSpec
from tests.fuzz.archives import damaged, mostly
from tests.fuzz.campaign import SCALE, SEED, patient, seeded
from tests.fuzz.caps import capped, one_input

pytestmark = patient

CLUSTER = Cluster("c" * 30, "demo", ClusterSpec.model_validate({"replicas": 200, "config": {"secrets": ["tls"]}}))
SIGNS = [*" \t\n\r\v\f#;!=:'\"\\[]*?./-a0", "\r\n", "\\\n", "0x", "\\u", "\\x", "@@{", "}", "\u00a0", "é"]
WORDS = ["\\u0000", "\\ud800", "\\000", "\\x00", "\ufeff", "\0", "\udcff", "\u2028", "\x85", "[client]", "no", "1"]
WORDS += ["@@{}", "@@{member.name}", "@@{secret.tls.key|quote}", "@@{secret.password|properties}", "@@{a|b}", "@@{|}"]
INCLUDES = ["include /config/b.conf", "include '/config/*'", "!include /config/b.conf", "include_dir '.'", "include "]


class Engine:
    def __init__(self, definition):
        values = {name for rules in definition.rules for name in re.findall(r"@@\{([\w.-]+)", rules.model_dump_json())}
        self.spec = EngineSpec.model_validate(definition.wire() | {"placeholders": dict.fromkeys(values, "")})
        wire = self.spec.rules[0].wire()
        self.rules, self.path = Rules(wire), wire["path"]
        self.keys = [each["key"].replace("*", "") for each in (*wire["owned"], *wire["cautions"])]
        self.heading = f"{self.rules.format.heading or ''}\n"

    def check(self, text, others=None, **caps):
        files = {self.path: self.heading + text, **(others or {})}
        with one_input(**caps):
            return check_files(self.spec, CLUSTER, {path: content.encode() for path, content in files.items()})


ENGINES = {definition.name: Engine(definition) for definition in (REDIS, KAFKA, ZOOKEEPER, POSTGRES, MYSQL, SPARK)}
every_engine = pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)
redis, kafka, postgres = (ENGINES[each.name] for each in (REDIS, KAFKA, POSTGRES))


def files_for(engine):
    noise = st.lists(st.sampled_from([*SIGNS, *WORDS]), max_size=4).map("".join)
    keys, gap = st.sampled_from([*engine.keys, "own"]), mostly(st.just(""), noise)
    setting = st.tuples(gap, keys, gap, st.just(engine.rules.format.separator), st.just("1") | noise).map("".join)
    lines = st.lists(mostly(setting, noise | st.sampled_from(INCLUDES)), max_size=4)
    text = st.builds(str.join, st.sampled_from(["\n", "\r\n"]), lines).map(engine.heading.__add__)
    encoding = mostly(st.just("utf-8"), st.sampled_from(["utf-8-sig", "utf-16", "utf-16-be", "gbk", "latin-1"]))
    content = damaged(st.builds(str.encode, text, encoding, st.just("replace")))
    return st.fixed_dictionaries({engine.path: content}, optional={"b.conf": content})


@every_engine
@capped
def test_any_file_is_refused_or_leaves_the_owned_keys_to_moorage(engine):
    outcomes, rules = Counter(), engine.rules

    def owned(files):
        rendering = preview(engine.spec, CLUSTER, files, engine.spec.main_pool.name, 0)
        assert all(str(warning).isprintable() for warning in rendering.warnings)
        lines = rules.format.split(decode(rendering.files[engine.path]))
        return [(each.key, each.value) for each in rules.format.settings(lines, "") if rules.why_owned(each)]

    ours = owned({engine.path: b""})
    assert ours

    @seeded(30)
    @given(files_for(engine))
    def check(files):
        with one_input():
            try:
                found = owned(files)
            except ConfigError as error:
                refusal = error
            else:
                refusal = None
        outcomes["refused" if refusal else "read"] += 1
        if refusal:
            assert refusal.path in files, refusal
            assert "\0" not in str(refusal).encode().decode()
        else:
            assert found == ours

    check()
    assert min(outcomes["read"], outcomes["refused"]) >= 5, outcomes


@every_engine
@capped
def test_no_long_run_of_anything_makes_a_parser_crawl(engine):
    """A pattern that takes the square of a line's length needs minutes for these."""
    chance, separator = random.Random(SEED), engine.rules.format.separator
    for _ in range(3 * SCALE):
        before, run, after = ("".join(chance.choices(SIGNS, k=chance.randint(least, 2))) for least in (0, 1, 0))
        key = chance.choice(["", f"{chance.choice(engine.keys)}{separator}"])
        with contextlib.suppress(ConfigError):
            engine.check(key + before + run * 40_000 + after)


@every_engine
@capped
def test_the_longest_line_is_read_in_the_memory_of_a_small_member(engine):
    key, most = f"own{engine.rules.format.separator}", MAX_PARSED_BYTES - 100
    for line in ("a" * most, f'{key}"{"a" * most}"', f"{key}'{'a' * most}'", key + '"' + '\\"' * (most // 2) + '"'):
        with contextlib.suppress(ConfigError):
            engine.check(line, memory=64 * 2**20)


def chain(length):
    return {str(number): f"include /config/{number + 1}" for number in range(length)}


def secret_keys():
    return {str(file): "".join(f"@@{{secret.tls.{file}{key}}}" for key in range(99_000)) for file in range(8)}


HOSTS = "@@{pool.redis.hosts}"
HARMFUL = {
    "a number that could end anywhere": (lambda: postgres.check(f"a = 0x{'a' * 500_000}!"), "write name = value"),
    "a chain of includes": (lambda: redis.check("include /config/0", chain(499)), "nested more than 32"),
    "many includes": (lambda: redis.check("include a\n" * 40_000, chain(499)), "at most 100 includes"),
    "a long pattern": (lambda: redis.check(f"include /config/{'[' * 500_000}"), "longer than 300"),
    "values that multiply": (lambda: redis.check("", {"a": HOSTS * 90_000}), "a, line 1: .* more than 8 MiB"),
    "in many files": (lambda: redis.check("", dict.fromkeys(chain(499), HOSTS * 150)), "more than 8 MiB"),
    "many placeholders": (lambda: redis.check("", {"a": "@@{}" * (MAX_FILE_BYTES // 4)}), "100000 placeholders"),
    "many keys of a Secret": (lambda: redis.check("", secret_keys(), memory=64 * 2**20), "100000 placeholders"),
    "many settings": (lambda: redis.check("port 1\n" * 140_000), "50000 lines together"),
    "one long word": (lambda: redis.check(f'a "{"a" * (MAX_FILE_BYTES - 9)}"'), "1 MiB together"),
}


@pytest.mark.parametrize("name", HARMFUL)
@capped
def test_files_that_would_take_hours_or_gigabytes_are_refused(name):
    check, cause = HARMFUL[name]
    with pytest.raises(ConfigError, match=cause):
        check()


@capped
def test_includes_up_to_the_limits_are_followed():
    (warning,) = redis.check("include /config/0", chain(MAX_INCLUDE_DEPTH - 1) | {str(MAX_INCLUDE_DEPTH - 1): "port 1"})
    assert warning.startswith("31, line 1: port is")
    ranges = "[a-\uffff]" * 40
    assert len(redis.check("".join(f"include /config/{number}{ranges}\n" for number in range(100)))) == 100


@pytest.mark.parametrize("key", [b"a\x80", b"a b", b"", b"a" * 254], ids=lambda key: repr(key[:4]))
def test_a_key_that_no_secret_can_have_is_refused_in_plain_text(key):
    with pytest.raises(ConfigError, match="a, line 1: there is no placeholder") as refusal:
        check_files(redis.spec, CLUSTER, {"a": b"@@{secret.tls.%s}" % key})
    assert str(refusal.value).isprintable()


def test_advice_on_a_placeholder_does_not_repeat_the_files():
    keys = b"".join(b"@@{secret.tls.%d}" % key for key in range(1000))
    with pytest.raises(ConfigError, match=r"choose secret\.internalPassword, secret\.password, secret\.username$"):
        check_files(redis.spec, CLUSTER, {"a": b"@@{secret.typo}" + keys + b"@@{secret.tls.\x80}"})


@capped
def test_a_warning_is_short_text_whatever_its_key():
    (nul,), (long,) = kafka.check("zookeeper.\\u0000=1"), kafka.check(f"zookeeper.{'a' * 100_000}=1")
    assert "zookeeper.\ufffd is removed" in nul
    assert (len(long) < 1100, "aaa is removed by Moorage" in long) == (True, True)


@capped
def test_a_diff_that_would_take_minutes_is_left_out():
    lines = [b"%d\n" % (number % 50) for number in range(5000)]
    before, after = {"a": b"1\n", "b": b"".join(lines)}, {"a": b"2\n", "b": b"-\n".join(lines)}
    with one_input():
        easy, hard = file_diffs({path: digest(content) for path, content in before.items()}, before, after)
    assert (easy.diff.endswith("-1\n+2\n"), hard.diff) == (True, None)
