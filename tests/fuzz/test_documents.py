"""Whatever an XML or YAML file holds, it gives a rendering or a ConfigError, and soon."""

import contextlib
import random
from collections import Counter

import pytest

from platform_agent.configini.budget import MAX_NODES, MAX_PARSED_BYTES, Budget
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.render import render
from platform_agent.configini.rules import Rules
from tests.fuzz.campaign import SCALE, SEED, patient
from tests.fuzz.caps import capped, one_input

pytestmark = patient

FRAMES = {
    "hadoop": "<configuration><property><name>a.b</name><value>1</value></property>%s</configuration>",
    "clickhouse": "<clickhouse><a><b>1</b></a>%s</clickhouse>",
    "yaml": "a:\n  b: 1\nc: d%s",
}
SIGNS = [*" \t\n\r#:-'\"\\[]{},|>&*!?<=/a\0é\ufeff", ": ", "\n  ", "\nk: ", "\nk: |\n ", "\n---", "\\U", "@@{p}", "@@{"]
SIGNS += ["<a>", "</a>", "<a/>", "<!--", "-->", "<![CDATA[", "]]>", "&#0;", "<include href='main'/>", "<property/>"]
every_format = pytest.mark.parametrize("format_", FRAMES)


def rules_for(format_):
    owned = {"key": "a/b" if format_ == "clickhouse" else "a.b", "value": "@@{p}", "reason": "it is ours"}
    return Rules({"path": "main", "format": format_, "owned": [owned]})


def rendered(format_, text, **caps):
    with one_input(**caps):
        return render({"main": text.encode()}, [rules_for(format_)], {"p": "<'\"]]>--"})


@every_format
@capped
def test_any_file_is_refused_or_leaves_the_owned_keys_to_moorage(format_):
    chance, outcomes, rules = random.Random(SEED), Counter(), rules_for(format_)
    for _ in range(100 * SCALE):
        text = FRAMES[format_] % "".join(chance.choices(SIGNS, k=chance.randrange(4)))
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["", chance.choice(SIGNS)]) + text[at:]
        try:
            content = rendered(format_, text).files["main"].decode()
        except ConfigError as error:
            outcomes["refused"] += error.path == "main" and error.line > 0 and str(error).isprintable()
            continue
        settings = [entry.setting for entry in rules.format(content, "main", Budget()).entries]
        assert [each.value for each in settings if rules.why_owned(each)] == ["<'\"]]>--"], text
        outcomes["read"] += 1
    assert outcomes.total() == 100 * SCALE
    assert min(outcomes["read"], outcomes["refused"]) >= 5, outcomes


@every_format
@capped
def test_no_long_run_of_anything_makes_a_parser_crawl(format_):
    chance = random.Random(SEED)
    for _ in range(SCALE):
        before, run, after = ("".join(chance.choices(SIGNS, k=chance.randint(least, 2))) for least in (0, 1, 0))
        with contextlib.suppress(ConfigError):
            rendered(format_, FRAMES[format_] % (before + run * 40_000 + after))


@pytest.mark.parametrize(
    ("format_", "frame"),
    [
        ("hadoop", "<a b='%s'/>"),
        ("clickhouse", "<a>%s</a>"),
        ("yaml", "%s"),
        ("yaml", '\nk: "%s"'),
        ("yaml", "\nk: [%s]"),
    ],
)
@capped
def test_the_longest_value_is_read_in_the_memory_of_a_small_member(format_, frame):
    value = "a" * (MAX_PARSED_BYTES - 200)
    assert value.encode() in rendered(format_, FRAMES[format_] % (frame % value), memory=64 * 2**20).files["main"]


HARMFUL = {
    "entities": ("hadoop", '<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>&d;</a>', "declares entities"),
    "deep elements": ("clickhouse", "<a>" * 100_000, "nested more than 32"),
    "a long namespace": ("hadoop", f"<a xmlns='{'a' * 500_000}'>{'<b/>' * 40_000}</a>", "a namespace has at most"),
    "a long parent": ("clickhouse", f"<yandex><{'a' * 600}><b/></{'a' * 600}></yandex>", "longer than 500"),
    "many attributes": ("hadoop", "<a " + " ".join(f"a{n}=''" for n in range(MAX_NODES)) + "/>", "50000 elements"),
    "deep brackets": ("yaml", "a: " + "[" * 100_000, "nested more than 32"),
    "deep dashes": ("yaml", "a:\n" + "- " * 100_000, "nested more than 32"),
    "long keys above": ("yaml", f"{'a' * 400}:\n {'b' * 400}: c", "longer than 500"),
    "many lines": ("yaml", "\n" * 100_000, "50000 lines"),
}


@pytest.mark.parametrize("name", HARMFUL)
@capped
def test_files_that_would_take_hours_or_gigabytes_are_refused(name):
    format_, text, cause = HARMFUL[name]
    with pytest.raises(ConfigError, match=cause):
        rendered(format_, text)
