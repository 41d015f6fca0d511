"""Hadoop's and ClickHouse's XML are read as those engines read them. ElementTree is the second opinion."""

import random
import string
from collections import Counter
from xml.etree import ElementTree as ET

import pytest

from platform_agent.configini.errors import ConfigError
from platform_agent.configini.render import render
from platform_agent.configini.rules import Rules

PASSWORD = f" {string.punctuation} ]]> --> &amp; é\n"
RULES = {
    "hadoop": {
        "owned": [
            {"key": "dir", "aliases": ["old.dir"], "value": "/data", "reason": "the volume is there"},
            {"key": "secret", "value": "@@{secret.password}", "reason": "it is in the Secret"},
            {"key": "ha.*", "reason": "the operator lists the peers"},
        ],
        "defaults": {"copies": "3"},
        "cautions": [{"key": "copies", "matching": "1", "message": "a lost disk loses data"}],
    },
    "clickhouse": {
        "owned": [
            {"key": "logger/console", "value": "1", "reason": "logs are read from there"},
            {"key": "users/default/password", "value": "@@{secret.password}", "reason": "it is in the Secret"},
            {"key": "zookeeper", "reason": "the operator lists the servers"},
            {"key": "*_port", "reason": "Services expect them"},
        ],
        "defaults": {"logger/level": "information"},
        "cautions": [{"key": "merge_tree/fsync", "matching": "0", "message": "writes can be lost"}],
    },
}
HADOOP = {"dir": "/data", "secret": PASSWORD, "copies": "3"}
CLICKHOUSE = {"logger/console": "1", "users/default/password": PASSWORD, "logger/level": "information"}
XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'


def rendered(format_, content, others=None, password=PASSWORD):
    files = {"config.xml": content, **(others or {})}
    files = {path: each if isinstance(each, bytes) else each.encode() for path, each in files.items()}
    rules = Rules({"path": "config.xml", "format": format_, **RULES[format_]})
    result = render(files, [rules], {"secret.password": password})
    return result.files, [str(warning) for warning in result.warnings]


def site(*properties):
    return f"<configuration {XI}>\n" + "\n".join(properties) + "\n</configuration>\n"


def prop(name, value, more=""):
    return f"<property><name>{name}</name><value>{value}</value>{more}</property>"


def hadoop(content, included=None):
    found, final = {}, set()

    def load(root):
        for each in root.iter():
            if each.tag.endswith("include") and each.get("href") in (included or {}):
                load(ET.fromstring(included[each.get("href")]))
            elif each.tag == "property":
                name = (each.findtext("name") or "").strip() or each.get("name")
                if name not in final:
                    found[name] = each.findtext("value") or each.get("value")
                if (each.findtext("final") or each.get("final")) == "true":
                    final.add(name)

    load(ET.fromstring(content))
    return found


def clickhouse(content):
    def leaves(parent, prefix):
        for name in dict.fromkeys(child.tag for child in parent):
            first = next(child for child in parent if child.tag == name)
            yield from leaves(first, f"{prefix}{name}/") if len(first) else [(prefix + name, first.text)]

    return dict(leaves(ET.fromstring(content), ""))


@pytest.mark.parametrize(
    "written",
    [
        prop("dir", "/x", "<final>true</final>"),
        prop("old.dir", "--x--", "<!-- why -->"),
        prop("\n  d<!-- - -->&#105;<![CDATA[r]]>\n", "/x"),
        '<property name="dir" value="a/>b" final="true"/>',
        f"<configuration>{prop('dir', '/x')}</configuration>",
    ],
)
def test_an_owned_property_is_set_in_every_spelling(written):
    text = site(prop("a", "é") + written + prop("b", "2"), f"<!-- {prop('dir', '/y')} -->", prop("c", "3"))
    files, (warning,) = rendered("hadoop", text)
    assert hadoop(files["config.xml"]) == {"a": "é", "b": "2", "c": "3", **HADOOP}
    assert warning.startswith("config.xml, line 2: ")
    assert warning.endswith("dir is set by Moorage: the volume is there")
    assert files["config.xml"].decode().splitlines().index(prop("c", "3")) == text.splitlines().index(prop("c", "3"))


@pytest.mark.parametrize("text", ["<configuration/>", "<!DOCTYPE configuration><configuration\n/>", site()])
def test_an_empty_configuration_gets_our_properties(text):
    assert hadoop(rendered("hadoop", text)[0]["config.xml"]) == HADOOP


def test_a_default_gives_way_and_a_caution_is_given():
    files, warnings = rendered("hadoop", site(prop("copies", " 1 "), "<property><value>1</value></property>"))
    assert hadoop(files["config.xml"])["copies"] == " 1 "
    assert warnings == [
        "config.xml, line 2: a lost disk loses data",
        "config.xml, line 3: this property has no <name>, so Hadoop skips it",
    ]


@pytest.mark.parametrize("href", ["more.xml", "/config/more.xml", "file:///config/more.xml"])
def test_an_included_file_loses_its_owned_properties(href):
    more = site(prop("ha.nodes", "x"), prop("copies", "2"))
    files, (warning,) = rendered("hadoop", site(f'<xi:include href="{href}"/>'), {"more.xml": more})
    assert hadoop(files["config.xml"], {href: files["more.xml"]}) == HADOOP | {"copies": "2"}
    assert warning.startswith("more.xml, line 2: ha.nodes is removed")


def test_ours_win_over_a_final_property_that_moorage_cannot_see_and_defaults_give_way_to_it():
    files, (warning,) = rendered("hadoop", site('<xi:include href="/etc/x.xml"/>'))
    unseen = site(prop("dir", "/x", "<final>true</final>"), prop("copies", "2"))
    assert hadoop(files["config.xml"], {"/etc/x.xml": unseen}) == HADOOP | {"copies": "2"}
    assert "line 2: this includes none of the cluster's files" in warning


def test_a_file_that_two_include_obeys_the_rules_of_both():
    rules = [Rules({"path": name, "format": "hadoop", "owned": [{"key": name, "reason": ""}]}) for name in "ab"]
    files = dict.fromkeys("ab", site('<xi:include href="c"/>').encode())
    files["c"] = site(prop("a", "1"), prop("b", "2"), prop("c", "@@{}x}")).encode()
    assert hadoop(render(files, rules, {}).files["c"]) == {"c": "@@{x}"}


@pytest.mark.parametrize(
    ("declared", "codec", "word"),
    [
        ("UTF-8", "utf-8-sig", "配置"),
        ("UTF-16", "utf-16", "配置"),
        ("GBK", "gbk", "配置"),
        ("Shift_JIS", "shift_jis", "表"),
        ("ISO-8859-1", "latin-1", "größe"),
    ],
)
def test_a_file_keeps_its_encoding_and_line_endings(declared, codec, word):
    text = f'<?xml version="1.0" encoding="{declared}"?>\n{site(prop("copies", word), prop("ha.x", word))}'
    content = text.replace("\n", "\r\n").encode(codec)
    result = rendered("hadoop", content)[0]["config.xml"]
    assert result.startswith(text[: text.index(prop("ha.x", word))].replace("\n", "\r\n").encode(codec))
    assert hadoop(result.decode(codec)) == HADOOP | {"copies": word}
    assert "\n" not in result.decode(codec).replace("\r\n", "")


@pytest.mark.parametrize("value", ["@@{secret.password}", "@@{secret.password|xml}", "<![CDATA[@@{secret.password}]]>"])
def test_a_placeholder_in_the_users_file_stays_text(value):
    files, _ = rendered("hadoop", site("<!-- @@{secret.password} -->", prop("mine", value)))
    assert hadoop(files["config.xml"])["mine"] == PASSWORD


def test_a_value_that_xml_cannot_hold_is_refused_without_being_shown():
    with pytest.raises(ConfigError, match=r"^config.xml: secret cannot be set: its value holds a character that XML"):
        rendered("hadoop", site(), password="a\x01")


@pytest.mark.parametrize("root", ["clickhouse", "yandex"])
@pytest.mark.parametrize(
    "inside", ["", "<logger/>", "<logger><console>0</console></logger><logger/>", "<users><default/></users>"]
)
def test_a_key_lands_in_the_element_that_clickhouse_reads(root, inside):
    files, _ = rendered("clickhouse", f"<{root}>{inside}</{root}>")
    assert clickhouse(files["config.xml"]) == CLICKHOUSE


def test_an_owned_element_goes_whole_and_the_rest_keeps_its_lines():
    lines = ["<clickhouse>", "<logger>", "<level>trace</level>", "</logger>", "<zookeeper><!-- three -->"]
    lines += ["<node><tcp_port>1</tcp_port></node></zookeeper>", "<tcp_port from_env='P'/>"]
    lines += ["<merge_tree><fsync>0</fsync></merge_tree>", "</clickhouse>"]
    files, warnings = rendered("clickhouse", "\n".join(lines))
    assert clickhouse(files["config.xml"]) == CLICKHOUSE | {"logger/level": "trace", "merge_tree/fsync": "0"}
    assert files["config.xml"].decode().splitlines()[7] == lines[7]
    assert warnings == [
        "config.xml, line 5: zookeeper is removed by Moorage: the operator lists the servers",
        "config.xml, line 7: tcp_port is removed by Moorage: Services expect them",
        "config.xml, line 8: writes can be lost",
    ]


def test_the_files_that_clickhouse_merges_in_cannot_undo_owned_keys():
    others = {
        "config.d/a.xml": "<clickhouse><tcp_port>1</tcp_port><logger replace='1'><size>1</size></logger></clickhouse>",
        "conf.d/b.yaml": "tcp_port: 1",
        "other/c.xml": "<clickhouse><tcp_port>1</tcp_port></clickhouse>",
    }
    files, warnings = rendered("clickhouse", "<clickhouse/>", others)
    assert clickhouse(files["config.d/a.xml"]) == {"logger/size": "1", "logger/console": "1"}
    assert files["other/c.xml"].decode() == others["other/c.xml"]
    assert [warning.partition(":")[0] for warning in warnings] == ["conf.d/b.yaml", "config.d/a.xml, line 1"]


@pytest.mark.parametrize(
    ("format_", "content", "refusal"),
    [
        ("hadoop", "", "line 1: it is not valid XML: no element found"),
        ("hadoop", site(prop("a", "b&c")), "line 2: it is not valid XML: not well-formed (invalid token); write &"),
        ("hadoop", '\n<?xml version="1.0"?><configuration/>', "line 2: it is not valid XML: XML or text declaration"),
        ("hadoop", "<clickhouse/>", "line 1: the root element must be <configuration>"),
        ("hadoop", site(prop("a", "<b>c</b>")), "line 2: Hadoop would drop the tags inside <value>"),
        ("hadoop", site(prop("a", "1", prop("dir", "2"))), "line 2: <property> is inside a <property>"),
        ("hadoop", site('<xi:include href="config.xml"/>'), "line 2: including config.xml here makes a loop"),
        ("hadoop", '<!DOCTYPE c [<!ENTITY a "b">]><configuration/>', "line 1: a DOCTYPE that declares entities"),
        ("hadoop", '<!DOCTYPE c SYSTEM "c.dtd"><configuration/>', "line 1: a DOCTYPE that declares entities"),
        ("hadoop", site("<!-- 配置 -->").encode("gbk"), "line 2: it is not valid UTF-8"),
        ("hadoop", site().encode("utf-16-le"), "line 1: it holds a control character"),
        ("hadoop", '<?xml version="1.0" encoding="UTF-8"?><a/>'.encode("utf-16"), "line 1: it is UTF-16, and declares"),
        ("hadoop", '<?xml version="1.0" encoding="punycode"?><a/>', "line 1: the engine cannot read it as punycode"),
        ("clickhouse", '<?xml version="1.0" encoding="GBK"?><a/>', "line 1: the engine cannot read it as gbk"),
        ("clickhouse", "<config/>", "line 1: the root element must be <clickhouse> or <yandex>"),
        ("clickhouse", "<yandex>\n<logger incl='x'/></yandex>", "line 2: Moorage sets logger/console, so <logger>"),
    ],
)
def test_what_the_engine_would_refuse_or_misread_is_refused_with_its_line(format_, content, refusal):
    with pytest.raises(ConfigError) as raised:
        rendered(format_, content)
    assert str(raised.value).startswith(f"config.xml, {refusal}")


NOISE = ["", "", "\n", "\r\n  ", "<!-- é <a> -->", "<?pi > ?>"]
TEXTS = ["1", "é--", "&lt;", "<![CDATA[</a>]]>", "a\nb"]


def any_properties(chance):
    for _ in range(chance.randrange(5)):
        name, final = chance.choice(["dir", "ha.x", "copies", "a", "b"]), chance.choice(["true", "false"])
        short = f"<property name='{name}' value='/>' final='{final}'/>"
        yield chance.choice([short, prop(name, chance.choice(TEXTS), f"{chance.choice(NOISE)}<final>{final}</final>")])
        yield chance.choice(NOISE)


def any_elements(chance, depth=0):
    for name in chance.choices(["logger", "console", "users", "default", "zookeeper", "a"], k=chance.randrange(4)):
        inside = "".join(any_elements(chance, depth + 1)) if depth < 2 else chance.choice(TEXTS)
        yield chance.choice([f"<{name} b='>' />", *[f"<{name}>{inside}</{name} >"] * 3]) + chance.choice(NOISE)


def users_part(key):
    return not key.startswith(("ha.", "zookeeper", "logger/console")) and key not in (
        "logger",
        "users",
        "users/default",
    )


@pytest.mark.parametrize(
    ("format_", "root", "content", "read", "ours"),
    [
        ("hadoop", "configuration", any_properties, hadoop, HADOOP),
        ("clickhouse", "yandex", any_elements, clickhouse, CLICKHOUSE),
    ],
)
def test_any_file_is_refused_or_rewritten_as_elementtree_sees_it(format_, root, content, read, ours):
    chance, outcomes = random.Random(1), Counter()
    for _ in range(200):
        text = f"<{root}>{''.join(content(chance))}</{root}>"
        if chance.random() < 0.2:
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice("<&") + text[at:]
        try:
            before = read(text)
        except ET.ParseError:
            with pytest.raises(ConfigError, match="not valid XML"):
                rendered(format_, text)
            outcomes["refused"] += 1
        else:
            kept = {key: value for key, value in before.items() if users_part(key) and key != "dir"}
            assert read(rendered(format_, text)[0]["config.xml"]) == ours | kept, text
            outcomes["read"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 20
