"""config.yaml is read as Flink reads it. PyYAML is the second opinion."""

import json
import random
import string
from collections import Counter

import pytest
import yaml

from platform_agent.configini.budget import Budget
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.yaml import Yaml
from platform_agent.configini.render import render
from platform_agent.configini.rules import Rules

PASSWORD = f" {string.punctuation} #: x "
RULES = {
    "owned": [
        {"key": "rest.port", "aliases": ["web.port"], "value": "8081", "reason": "the gate expects it"},
        {"key": "s3.secret-key", "value": "@@{secret.password}", "reason": "it is in the Secret"},
        {"key": "ha.*", "reason": "the operator decides"},
    ],
    "defaults": {"slots": "2"},
    "cautions": [{"key": "restart.type", "matching": "none", "message": "a failed job stays down"}],
}
OURS = {"rest.port": "8081", "s3.secret-key": PASSWORD}


def rendered(text):
    rules = Rules({"path": "config.yaml", "format": "yaml", **RULES})
    result = render({"config.yaml": text.encode(errors="surrogateescape")}, [rules], {"secret.password": PASSWORD})
    return result.files["config.yaml"].decode(), [str(warning) for warning in result.warnings]


def flattened(text):
    """As Flink does it, which refuses a key that is given twice or has no value."""

    def shown(node):
        if isinstance(node, yaml.SequenceNode):
            return f"[{', '.join(map(shown, node.value))}]"
        if isinstance(node, yaml.MappingNode):
            return "{" + ", ".join(f"{key.value}: {shown(value)}" for key, value in node.value) + "}"
        return node.value if node.value or node.style else "null"

    def leaves(node, prefix):
        assert len({key.value for key, _ in node.value}) == len(node.value)
        for key, value in node.value:
            if isinstance(value, yaml.MappingNode):
                yield from leaves(value, f"{prefix}{key.value}.")
            else:
                assert value.value != "" or value.style
                yield prefix + key.value, (shown(value), key.start_mark.line)

    root = yaml.compose(text, yaml.BaseLoader)
    return dict(leaves(root, "")) if root and root.value else {}


def values(text):
    return {key: value for key, (value, _) in flattened(text).items()}


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("rest.port: 1\n", 1),
        ("web.port : 1  # old", 1),
        ('"rest\\x2eport": 1\n', 1),
        ("rest:\n  # the port\n  'port': 1\n", 3),
        ("rest: {port: 1}\n", 1),
        ("rest:\n  port:\n  - 1\n  - a: 2\n", 2),
        ("rest.port: |\n  1\n\n  a: 2\n", 1),
        ("rest.port: 'one\n  two'\n", 1),
        ("%YAML 1.2\n---\nrest.port: 1\n...\n", 3),
        ("  rest:\r\n    port: 1\r\n", 2),
        ('\ufeff{"rest": {"port":1}}', 1),
    ],
)
def test_an_owned_key_is_set_in_every_spelling(text, line):
    content, (warning,) = rendered(text)
    assert values(content) == {"slots": "2", **OURS}
    assert warning.startswith(f"config.yaml, line {line}: ")
    assert warning.endswith(".port is set by Moorage: the gate expects it")


def test_the_rest_of_the_file_stays_as_it_is():
    content, warnings = rendered("# 配置\nrest:\n  port: 1\n  address: a\nha:\n  zk:\n    quorum: b\nslots: 4\n")
    assert content.splitlines() == [
        "# 配置",
        "rest:",
        "# [Moorage owns this]   port: 1",
        "  address: a",
        "# [Moorage owns this] ha:",
        "# [Moorage owns this]   zk:",
        "# [Moorage owns this]     quorum: b",
        "slots: 4",
        "# Set by Moorage",
        'rest.port: "8081"',
        f"s3.secret-key: {json.dumps(PASSWORD)}",
    ]
    assert warnings[1] == "config.yaml, line 7: ha.zk.quorum is removed by Moorage: the operator decides"


@pytest.mark.parametrize("text", ["", "# nothing", "---\n", "{}"])
def test_an_empty_file_gets_our_keys(text):
    assert values(rendered(text)[0]) == {"slots": "2", **OURS}


@pytest.mark.parametrize("text", ["a: |\n  b", "a: >+\n  b\n\n", "a: |+\n  b\n  ", "a: |\n  b\n   "])
def test_a_block_that_ends_the_file_keeps_its_value(text):
    assert values(rendered(text)[0])["a"] == values(text)["a"]


def test_our_key_can_stand_beside_a_map_of_its_name():
    assert values(rendered("rest.port:\n  range: 5\n")[0]) == {"rest.port.range": "5", "slots": "2", **OURS}


def test_cautions_and_keys_that_are_spelled_twice_are_warned_of():
    assert rendered("restart.type: fixed\nrestart:\n  type: 'none'\n")[1] == [
        "config.yaml, line 3: restart.type is also set on line 1, and the later one counts",
        "config.yaml, line 3: a failed job stays down",
    ]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("a: 1\nb: 2\n'a': 3", "line 3: this key is also on line 1"),
        ("a:\n  # b: 1\nc: 2", "line 1: Flink refuses a key without a value"),
        ("a: 1\nb: ~", "line 2: Flink refuses a key without a value"),
        ("a:\n  1: b", "line 2: YAML does not take this key for text"),
        ("a: 1\nb:2", "line 2: write key: value"),
        ("- a", "line 1: write key: value"),
        ("a: b: c", "line 1: a value that holds ': '"),
        ("a:\n\tb: 1", "line 2: YAML allows no tab"),
        ("a:\n    b: 1\n  c: 2", "line 3: this is not in line"),
        ("a:\n\u00a0\u00a0b: 1", "line 1: Flink refuses"),
        ("\u3000b: 1", "line 1: the key holds U+3000"),
        ("a: &x 1", "line 1: anchors are not supported"),
        ("a: ********", "line 1: aliases are not supported"),
        ("a: !!str 1", "line 1: tags are not supported"),
        ("a: 1\n---\nb: 2", "line 2: the file may hold only one document"),
        ('a: "C:\\data"', "line 1: this is no escape"),
        ("a: 1\nb: 'c\n", "line 2: this quote is not closed"),
        ("a: [1,\n", "line 2: the file ends before a bracket is closed"),
        ("a: 1\n# \udcc5\udce4", "line 2: it holds an invisible character, or a byte that is not UTF-8"),
        ("slots:\n  a: 1", "line 1: Moorage sets slots, so it cannot be a map too"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_line(text, refusal):
    with pytest.raises(ConfigError) as raised:
        rendered(text)
    assert str(raised.value).startswith(f"config.yaml, {refusal}")


KEYS = ["rest", "port", "rest.port", "'ha'", "ha.x", '"a b"', "c", "d", "e"]
SCALARS = ["1", "a b", "a#b # c", "http://h:1/", "-x", "'it''s'", '"\\t\\u00e9\\\n  x"', "'a\n\n  b '", "a\n      b"]
SCALARS += ["[]", "{}", "[a, 'b', [c], {d: e}, f: g]", "{port: 1, c: {d: 2},\n     e: [3]}", "{c: 1, # x\n port: 2,}"]
SIGNS = [*" \n:#-'\"[]{},|>+\\a2", ": ", "\n  ", "\n\n", "\n---\n", "\n...\n", "- "]


def block(chance, indent):
    pad, deeper = " " * indent, indent + chance.randint(1, 3)
    for key in chance.sample(KEYS, chance.randint(1, 3)):
        kind = chance.randrange(7)
        if kind < 2 and indent < 5:
            yield f"{pad}{key}:"
            yield from block(chance, deeper)
        elif kind == 2:
            yield f"{pad}{key}: {chance.choice('|>')}{chance.choice(['', '-', '+', '1', ' # c'])}"
            yield from (" " * deeper + line for line in chance.choices(["a: 1", "b", "", " c", "# d"], k=3))
        elif kind == 3:
            yield f"{pad}{key}:"
            item = " " * chance.choice([indent, deeper])
            yield from (f"{item}- {each}" for each in chance.choices([*SCALARS, "a: b", "- a"], k=2))
        else:
            yield f"{pad}{key}: {chance.choice(SCALARS)}"
        if chance.random() < 0.2:
            yield chance.choice(["", "# c", "    # c", "  "])


def any_file(chance):
    text = "\n".join(block(chance, chance.choice([0, 0, 1]))) + chance.choice(["", "\n"])
    for _ in range(chance.choice([0, 0, 1, 2])):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *SIGNS]) + text[at + chance.randrange(2) :]
    return text.replace("\n", chance.choice(["\n", "\r\n"]))


def compare(text):
    try:
        entries = Yaml(text, "config.yaml", Budget()).entries
    except ConfigError:
        return "refused"
    theirs = flattened(text)
    assert {entry.setting.key: (entry.setting.value, entry.setting.first) for entry in entries} == theirs, text
    try:
        content, _ = rendered(text)
    except ConfigError as error:
        assert "cannot be a map too" in error.cause  # noqa: PT017
        return "refused"
    kept = {key: each for key, each in theirs.items() if key != "rest.port" and not key.startswith("ha.")}
    after = flattened(content)
    assert {key: after.pop(key)[0] for key in (*OURS, "slots")} == {"slots": "2", **OURS}, text
    assert after == kept, text
    return "read"


def test_any_file_is_refused_or_read_and_rewritten_as_pyyaml_sees_it():
    chance = random.Random(1)
    outcomes = Counter(compare(any_file(chance)) for _ in range(300))
    assert outcomes["read"] > 150
    assert outcomes["refused"] > 30
