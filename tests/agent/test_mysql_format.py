"""my.cnf is read as mysqld reads it, and MySQL's rules hold in every spelling."""

import pytest

from operators.engines.mysql.definition import DEFINITION
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats import FORMATS
from platform_agent.configini.render import render
from platform_agent.configini.rules import Rules

VALUES = {"member.heapBytes": "1024", "member.ordinal": "2", "member.host": "m2"}


def rendered(text, **others):
    files = {"my.cnf": text, **{f"conf.d/{name}.cnf": content for name, content in others.items()}}
    rules = [Rules(each.wire()) for each in DEFINITION.rules]
    return render({path: content.encode() for path, content in files.items()}, rules, VALUES)


def read(text):
    format_ = FORMATS["mysql"]
    return {setting.key: setting.value for setting in format_.settings(format_.split(text), "my.cnf")}


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("max-connections = 5  # few", {"max_connections": "5"}),
        ("loose-skip-log-bin", {"skip_log_bin": ""}),
        ("init_connect = 'SET @a = \"#\"'", {"init_connect": 'SET @a = "#"'}),
        (r"tmpdir = /a\sb\c", {"tmpdir": r"/a b\c"}),
        ("; port = 1", {}),
        ("[client]\nport = 1\n[Server]\nport = 2", {"port": "2"}),
    ],
)
def test_an_option_is_read_as_the_server_reads_it(line, settings):
    assert read(f"[mysqld]\r\n{line}\r\n") == settings


def test_the_default_file_draws_no_warning():
    assert rendered(DEFINITION.files["my.cnf"]).warnings == []


def test_our_lines_reach_the_server_whatever_group_the_file_ends_in():
    text = "[mysqld]\ninnodb-buffer-pool-size = 1G\n[client]\nport = 1\n"
    result = rendered(text)
    content = result.files["my.cnf"].decode()
    assert (content.startswith(text), result.warnings) == (True, [])
    assert read(content).items() >= {"port": "3306", "server_id": "12", "innodb_buffer_pool_size": "1G"}.items()


@pytest.mark.parametrize(
    "line",
    ["skip-log-bin", "loose_group-replication-bootstrap-group=ON", "skip-grant-tables", "log-slave-updates=0"],
)
def test_an_owned_option_is_taken_out_in_any_spelling_and_in_an_included_file(line):
    result = rendered("!includedir /config/conf.d\n", extra=f"[mysqld]\n{line}\n")
    assert [(warning.path, warning.line) for warning in result.warnings] == [("conf.d/extra.cnf", 2)]
    assert read(result.files["conf.d/extra.cnf"].decode()) == {}


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("sync-binlog = 100", "can lose acknowledged commits"),
        ("innodb_flush_log_at_trx_commit=2", "can lose acknowledged commits"),
        ("innodb_doublewrite = OFF", "can corrupt data"),
        ("tmpdir = /a#b", "# begins a comment"),
    ],
)
def test_a_risky_option_is_kept_with_a_warning(line, warning):
    result = rendered(f"[mysqld]\n{line}\n")
    assert [warning in each.message for each in result.warnings] == [True]
    assert f"\n{line}\n" in result.files["my.cnf"].decode()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("port = 1\n", "in no group"),
        ("[mysqld\n", "not closed"),
        ("[mysqld]\nmax_connections 5\n", "name = value"),
        ("[mysqld]\n# a\rport = 1\n", "bare carriage return"),
        (f"[mysqld]\n#{' ' * 4094}skip-grant-tables\n", "two lines"),
    ],
    ids=lambda value: value[:20],
)
def test_what_the_server_would_refuse_or_misread_is_refused_with_its_cause(text, cause):
    with pytest.raises(ConfigError, match=cause):
        rendered(text)
