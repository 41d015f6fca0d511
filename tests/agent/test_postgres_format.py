"""postgresql.conf is read as PostgreSQL reads it, and PostgreSQL's rules are laid over it."""

import pytest

from operators.engines.postgres.definition import DEFINITION
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.postgres import FORMAT
from platform_agent.configini.render import render
from platform_agent.configini.rules import Rules


def read(text, path="postgresql.conf"):
    return [(setting.key, setting.value) for setting in FORMAT.settings(FORMAT.split(text), path)]


def rendered(main, **others):
    files = {"postgresql.conf": main.encode()} | {path: text.encode() for path, text in others.items()}
    return render(files, [Rules(rules.wire()) for rules in DEFINITION.rules], {"member.heapMiB": "96"})


@pytest.mark.parametrize(
    ("line", "setting"),
    [
        ("Work_Mem=4MB", ("work_mem", "4MB")),
        ("\twork_mem  4MB\t# no equals sign\r\n", ("work_mem", "4MB")),
        ("search_path'a, b'", ("search_path", "a, b")),
        ("log_line_prefix = '%m # ''x'' \\'y\\' \\101\\t' # z", ("log_line_prefix", "%m # 'x' 'y' A\t")),
        ("application_name = ''", ("application_name", "")),
        ("timezone = Asia/Shanghai", ("timezone", "Asia/Shanghai")),
        ("pg_stat_statements.max = -1", ("pg_stat_statements.max", "-1")),
        ("random_page_cost = 1.5e0#", ("random_page_cost", "1.5e0")),
    ],
)
def test_a_line_is_read_as_postgresql_reads_it(line, setting):
    assert read(f"# a comment\n\n{line}") == [setting]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("work_mem = 4 MB", "single quotes"),
        ("work_mem = 1.5MB", "single quotes"),
        ('timezone = "UTC"', "single quotes"),
        ("search_path = 'open", "single quotes"),
        ("default_text_search_config = pg_catalog.english", "single quotes"),
        ("work_mem", "name = value"),
        ("work_mem\u00a0= 4MB", "not ASCII"),
        ("# a comment\rport = 1", "carriage return"),
    ],
)
def test_what_postgresql_would_refuse_or_misread_is_refused_with_its_line(line, cause):
    with pytest.raises(ConfigError, match=cause) as refusal:
        read(f"port = 1\n{line}\n")
    assert refusal.value.line == 2


def test_owned_keys_are_overridden_in_the_file_and_in_what_it_includes():
    main = "PORT = 5433 # ours\ninclude_dir 'conf.d'\nwal_level = logical\n"
    others = {"conf.d/a.conf": "include_if_exists = '../b.conf'\n", "b.conf": "synchronous_standby_names = ''\n"}
    result = rendered(main, **others)
    assert [(warning.path, warning.line) for warning in result.warnings] == [("postgresql.conf", 1), ("b.conf", 1)]
    assert read(result.files["b.conf"].decode()) == []
    settings = dict(read(result.files["postgresql.conf"].decode()))
    assert (settings["port"], settings["wal_level"], settings["shared_buffers"]) == ("5432", "logical", "96MB")


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("fsync = off", True),
        ("fsync = 'F'", True),
        ("fsync = on", False),
        ("synchronous_commit = local", True),
        ("synchronous_commit = 0", True),
        ("synchronous_commit = remote_write", True),
        ("synchronous_commit = remote_apply", False),
    ],
)
def test_a_setting_that_weakens_durability_is_kept_with_a_warning(line, warned):
    result = rendered(f"{line}\n")
    assert result.files["postgresql.conf"].startswith(line.encode())
    assert [line.split()[0] in warning.message for warning in result.warnings] == [True] * warned
