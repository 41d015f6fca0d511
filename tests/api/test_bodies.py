import pytest

from platform_api.web.bodies import parse_document
from platform_api.web.problems import Problem

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))


@pytest.mark.parametrize(
    "body",
    [
        b'{"spec": {"day": "2026-01-01"}}',
        b'\xef\xbb\xbf\r\n{\r\n\t"spec": {"day": "2026-01-01"}\r\n}',
        b"---\r\nspec:\r\n  day: 2026-01-01\r\n---\r\n",
        b"{spec: {day: 2026-01-01}}",
        "# 日期\nspec: {<<: {day: never}, day: 2026-01-01}".encode("utf-16"),
    ],
)
def test_json_and_yaml_as_people_save_them_mean_the_same(body):
    assert parse_document(body) == {"spec": {"day": "2026-01-01"}}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (b'{"a": 1,\n"b": 2,}', "it is not JSON: .* at line 2"),
        (b"a:\n\tb: 1", "it is not YAML: .* at line 2"),
        (b"a: 1\na: 2", "the key 'a' is given twice"),
        (b'{"a": 1, "a": 2}', "the key 'a' is given twice"),
        (b"a: 1\n---\nb: 2", "2 YAML documents"),
        (b"[1]", "a JSON object or a YAML mapping"),
        ("a: 1\n# 注释".encode("gbk"), "line 2 is not UTF-8"),
        (b'{"a": {"b": "\\u0000"}}', "a.b: it holds a NUL"),
        (b'{"a": "\\ud800"}', "a: it holds a NUL or half a surrogate pair"),
        (b'{"a": NaN}', "a: the number is out of range"),
        (b"a: {on: 1}", "a: every key must be text"),
        (b"a: !!binary aGk=", "a: JSON has no such type"),
        (b"a: &a [*a]", "nested too deeply"),
        (b'{"a":' * 5000, "nested too deeply"),
        (ALIASES.encode(), "it holds too much"),
        (f"{ALIASES}*a29 : 1".encode(), "every key must be text, unlike the one at line 30"),
        (f"m: &m {{{', '.join(f'k{n}: 1' for n in range(999))}}}\nb: {{<<: [{'*m,' * 999}]}}".encode(), "too much"),
        (b"a: !!bool maybe", "no bool can be read from the value at line 1, column 4"),
        (b'a: !!int ""', "no int can be read"),
        (b'a: !!float ""', "no float can be read"),
        (b"a: !!int [1]", "no int can be read"),
        (b"a: 1" + b":1" * 999, "no int can be read"),
        (b'a: "\\UFFFFFFFF"', "body: "),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_body_that_cannot_be_meant_is_refused_with_its_cause(body, message):
    with pytest.raises(Problem, match=message):
        parse_document(body)
