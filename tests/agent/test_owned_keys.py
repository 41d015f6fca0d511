import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats import FORMATS
from platform_agent.configini.render import decode, render
from platform_agent.configini.rules import Rules

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

RULES = {
    "redis": {
        "owned": [
            {"key": "port", "value": "6379", "reason": "Services expect it"},
            {"key": "requirepass", "value": "@@{secret.password|quote}", "reason": "it is in the Secret"},
            {"key": "replicaof", "aliases": ["slaveof"], "reason": "the Sentinels decide"},
            {"key": "tls-*", "reason": "no TLS"},
            {"key": "user", "matching": r"default\b", "reason": "it is in the Secret"},
        ],
        "defaults": {"appendonly": "yes"},
        "cautions": [{"key": "appendonly", "matching": "no", "message": "writes can be lost"}],
    },
    "properties": {
        "owned": [
            {"key": "node.id", "aliases": ["broker.id"], "value": "@@{member.ordinal}", "reason": "it is the ordinal"},
            {"key": "server.*", "reason": "the operator lists the peers"},
        ],
        "defaults": {"tickTime": "2000"},
    },
}


def rendered(format_, content, others=None):
    rules = Rules({"path": "main", "format": format_, **RULES[format_]})
    return render({"main": content, **(others or {})}, [rules], {"secret.password": "s3 cret", "member.ordinal": "1"})


def read(format_, content):
    """The settings that the engine would read, in order."""
    settings = FORMATS[format_].settings(FORMATS[format_].split(decode(content)), "main")
    return [(setting.key, setting.value) for setting in settings]


@pytest.mark.parametrize(
    ("line", "key"),
    [
        (b"port 7000", "port"),
        (b"  PORT\t7000", "port"),
        (b'"p\\x6frt" 7000', "port"),
        (b"po'rt' 7000", "port"),
        (b"SlaveOf 10.0.0.1 6379", "slaveof"),
        (b"tls-cert-file /a", "tls-cert-file"),
        (b'user "default" on nopass', "user"),
        (b"requirepass hunter2", "requirepass"),
    ],
)
def test_an_owned_redis_line_is_commented_out_however_it_is_spelled(line, key):
    files, (warning,) = rendered("redis", b"timeout 5\n" + line + b"\nuser app on\n")
    assert read("redis", files["main"]) == [
        ("timeout", "5"),
        ("user", "app on"),
        ("appendonly", "yes"),
        ("port", "6379"),
        ("requirepass", "s3 cret"),
    ]
    assert files["main"].split(b"\n")[2] == b"user app on"
    assert str(warning).startswith(f"main, line 2: {key} is ")
    assert "hunter2" not in str(warning)


@pytest.mark.parametrize(
    "entry",
    [
        b"broker.id=7",
        b"  broker.id : 7",
        b"broker.id\t7",
        b"broker.id",
        b"broker\\u002eid=7",
        b"bro\\\n   ker.id=7",
        b"server.1=a:1,\\\r\n  # b:2,\\\r\n  c:3",
    ],
)
def test_an_owned_property_is_commented_out_with_its_continuations(entry):
    files, (warning,) = rendered("properties", b"# a comment is not continued \\\n" + entry + b"\nBroker.id=8\n")
    assert read("properties", files["main"]) == [("Broker.id", "8"), ("tickTime", "2000"), ("node.id", "1")]
    assert warning.line == 2


def test_an_owned_key_inside_a_continued_value_is_left_alone():
    files, warnings = rendered("properties", b"a=x\\\nbroker.id=7\nb=y\\\\\ntickTime=5")
    assert read("properties", files["main"]) == [
        ("a", "xbroker.id=7"),
        ("b", "y\\"),
        ("tickTime", "5"),
        ("node.id", "1"),
    ]
    assert warnings == []


@pytest.mark.parametrize("format_", RULES)
@pytest.mark.parametrize(
    "content",
    [
        b"timeout 5",
        b"timeout 5\r\n",
        b"\ttimeout\t5\n",
        b"\xef\xbb\xbftimeout 5\n",
        "# 超时\ntimeout 5\n".encode(),
        "# 超时 誠\ntimeout 5\n".encode("gbk"),  # The last character's second byte is a backslash.
    ],
)
def test_files_as_people_save_them_keep_their_bytes_and_their_meaning(format_, content):
    result = rendered(format_, content).files["main"]
    assert result.startswith(content.removeprefix(b"\xef\xbb\xbf"))
    assert read(format_, result) == [("timeout", "5"), *read(format_, rendered(format_, b"").files["main"])]


@pytest.mark.parametrize(
    ("format_", "content", "message"),
    [
        ("redis", "timeout 5".encode("utf-16"), "line 1: it is UTF-16"),
        ("properties", "a=5".encode("utf-16-le"), "line 1: it holds a NUL byte"),
        ("redis", b"# all one comment\rtimeout 5\r", "line 1: a line ends with a bare carriage return"),
        ("redis", b'\nrequirepass "hunter2\n', "line 2: its quotes are unbalanced"),
        ("redis", "\n\ntimeout\u00a05".encode(), "line 3: the directive's name holds a character that is not ASCII"),
        ("properties", "tickTime\uff1d5".encode(), "line 1: the key holds U+FF1D"),
        ("properties", b"\ndir=C:\\users", "line 2: \\u must be followed by four hex digits"),
        ("redis", b"include /config/main", "line 1: including main here makes a loop"),
    ],
)
def test_what_the_engine_would_refuse_or_misread_is_refused_with_its_line(format_, content, message):
    with pytest.raises(ConfigError) as refusal:
        rendered(format_, content)
    assert str(refusal.value).startswith(f"main, {message}")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("format_", "line", "message"),
    [
        ("redis", "timeout 5 # seconds", "takes # after a directive for an argument"),
        ("properties", "a=5  # seconds", "in the value of a, # begins no comment"),
        ("properties", 'a="5"', "Java keeps the quotes"),
        ("properties", "a=五", "may be read as Latin-1"),
    ],
)
def test_what_the_engine_may_read_otherwise_than_meant_is_kept_with_a_warning(format_, line, message):
    files, (warning,) = rendered(format_, f'b x#y"z"\n{line}'.encode())
    assert (warning.line, files["main"].splitlines()[1]) == (2, line.encode())
    assert message in warning.message


def test_an_included_file_loses_its_owned_keys_and_beats_the_defaults():
    others = {"conf.d/a.conf": b"\xef\xbb\xbfappendonly NO\nreplicaof a 1\n", "conf.d/b/c.conf": b"port 1\n"}
    files, warnings = rendered("redis", b"include /config/conf.d/*.conf\n", others)
    assert [key for key, _ in read("redis", files["main"])] == ["include", "port", "requirepass"]
    assert read("redis", files["conf.d/a.conf"]) == [("appendonly", "NO")]
    assert files["conf.d/b/c.conf"] == b"port 1\n"
    assert list(map(str, warnings)) == [
        "conf.d/a.conf, line 1: writes can be lost",
        "conf.d/a.conf, line 2: replicaof is removed by Moorage: the Sentinels decide",
    ]


def test_defaults_go_before_an_include_that_cannot_be_seen():
    files, (warning,) = rendered("redis", b"include /data/local.conf\n")
    assert [key for key, _ in read("redis", files["main"])] == ["appendonly", "include", "port", "requirepass"]
    assert "includes none of the cluster's files" in warning.message


PIECES = [
    "port",
    "PORT",
    "broker.id",
    "server.1",
    "a",
    "7",
    " ",
    "\t",
    "=",
    ":",
    "#",
    "!",
    "\\",
    '"',
    "'",
    "\n",
    "\r\n",
]


@seeded
@given(st.sampled_from(list(RULES)), st.lists(st.sampled_from([*PIECES, "\n", "\r", "é"]), max_size=25))
def test_any_file_keeps_its_own_settings_on_their_lines_and_ends_with_ours(format_, pieces):
    text, form = "".join(pieces), FORMATS[format_]
    rules = Rules({"path": "main", "format": format_, **RULES[format_]})
    try:
        before = list(form.settings(form.split(text), "main"))
    except ConfigError:
        with pytest.raises(ConfigError):
            rendered(format_, text.encode())
        return
    result = rendered(format_, text.encode()).files["main"]
    own = [setting for setting in before if not rules.why_owned(setting)]
    ours = read(format_, rendered(format_, b"").files["main"])
    assert read(format_, result) == [(setting.key, setting.value) for setting in own] + ours
    after = form.settings(form.split(decode(result)), "main")
    assert [setting.first for setting in after][: len(own)] == [setting.first for setting in own]
