import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats import FORMATS
from platform_agent.configini.placeholders import fill
from platform_agent.configini.render import render

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
VALUES = {"member.ordinal": "2", "secret.password": 'a"b<c', "loop": "@@{member.ordinal}", "pem": "top\nsecret"}


def filled(text, keep_lines=False, **values):
    return fill(text, VALUES | values, "app.conf", keep_lines=keep_lines)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id=@@{member.ordinal}", "id=2"),
        ("@@{member.ordinal}@@{ member.ordinal }", "22"),
        ("@@@{member.ordinal}", "@2"),
        ("@@{}member.ordinal}", "@@{member.ordinal}"),
        ("@@{loop}", "@@{member.ordinal}"),
        ("${HOME} {{x}} $1 %d @{a} @@ {b}", "${HOME} {{x}} $1 %d @{a} @@ {b}"),
        ("@@{secret.password|xml}", "a&#34;b&#60;c"),
        ("@@{secret.password | json}", '"a\\"b<c"'),
        ("@@{pem|quote}", '"top\\nsecret"'),
        ("@@{pem|properties}", "top\\nsecret"),
        ("@@{pem}", "top\nsecret"),
    ],
)
def test_fills_in_one_pass(text, expected):
    assert filled(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\r\nb\r\n@@{member.ordnal}", "app.conf, line 3: there is no placeholder 'member.ordnal'; choose member.ord"),
        ("@@{secret.tls.key}", "spec.config.secrets"),
        ("\n@@{member.ordinal\n}", "line 2: @@{ is not closed"),
        ("@@{member.ordinal|upper}", "no filter 'upper'; choose xml, json, quote, properties"),
        ("@@{member.ordinal|}", "no filter ''"),
        ("key @@{pem}", "line 1: the value of pem holds a line break"),
    ],
)
def test_refusals_name_line_and_cause_but_no_value(text, message):
    with pytest.raises(ConfigError) as refusal:
        filled(text, keep_lines=True)
    assert message in str(refusal.value)
    assert "top" not in str(refusal.value)


@seeded
@given(st.binary().filter(lambda content: b"@@{" not in content))
def test_a_file_without_placeholders_keeps_every_byte(content):
    assert render({"any": content}, [], {}).files == {"any": content}


def test_a_binary_file_is_never_searched_for_placeholders():
    keystore = b"\xfe\xed\0\0@@{\x80"
    assert render({"keystore.jks": keystore}, [], {}).files == {"keystore.jks": keystore}


def test_placeholders_in_utf16_are_warned_of():
    (warning,) = render({"a.xml": "<a>@@{pem}</a>".encode("utf-16")}, [], VALUES).warnings
    assert "UTF-16" in warning.message


@seeded
@given(st.text())
def test_quoted_values_come_back_from_redis_as_one_setting(value):
    redis = FORMATS["redis"]
    settings = redis.settings(redis.split(filled("key @@{v|quote}", keep_lines=True, v=value)), "f")
    assert [(setting.key, setting.value) for setting in settings] == [("key", value)]


@seeded
@given(st.text())
def test_escaped_values_come_back_from_properties_as_one_setting(value):
    properties, text = FORMATS["properties"], filled("key=@@{v|properties}", keep_lines=True, v=value)
    (setting,) = properties.settings(properties.split(text), "f")
    assert text.isascii()
    assert setting.value.encode("utf-16", "surrogatepass") == value.encode("utf-16")


@seeded
@given(st.text(st.characters(exclude_categories=("Cc", "Cs", "Cn"), include_characters="\t\r\n")))
def test_escaped_values_come_back_from_xml_and_json(value):
    element = ElementTree.fromstring(filled("<a b='@@{v|xml}'>@@{v|xml}</a>", v=value))
    assert (element.get("b"), element.text or "") == (value, value)
    assert json.loads(filled("@@{v|json}", v=value)) == value
