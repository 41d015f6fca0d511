"""ceph.conf is read as Ceph reads it, and Ceph's rules hold in every spelling and section."""

import pytest

from operators.engines.ceph.definition import DEFINITION
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats import FORMATS
from platform_agent.configini.render import render
from platform_agent.configini.rules import Rules


def rendered(text):
    rules = [Rules(each.wire()) for each in DEFINITION.rules]
    return render({"ceph.conf": text.encode()}, rules, {"ceph.fsid": "ours", "ceph.monitors": "a,b"})


def read(text):
    format_ = FORMATS["ceph"]
    return {setting.key: setting.value for setting in format_.settings(format_.split(text), "ceph.conf")}


@pytest.mark.parametrize(
    ("line", "settings"),
    [
        ("  osd max  backfills=2 ; few", {"osd_max_backfills": "2"}),
        ("osd-max-backfills = 2#few", {"osd_max_backfills": "2"}),
        ('rgw_dns_name = "a;b" # c', {"rgw_dns_name": "a;b"}),
        (r"rgw_dns_name = a\#b", {"rgw_dns_name": "a#b"}),
        ("mon host = a,\\\n  b", {"mon_host": "a,b"}),
        ("; fsid = 1", {}),
    ],
)
def test_an_option_is_read_as_ceph_reads_it(line, settings):
    assert read(f"[global]\r\n{line}\r\n") == settings


def test_the_default_file_draws_no_warning():
    assert rendered(DEFINITION.files["ceph.conf"]).warnings == []


def test_a_production_file_is_taken_with_a_warning_for_each_owned_key():
    lines = ["[global]", "fsid = theirs", "mon host = 10.0.0.1,\\", " 10.0.0.2", "osd pool default size = 1"]
    result = rendered("\n".join([*lines, "[osd.3]", "public network = 10.0.0.0/8", "osd_max_backfills = 2"]))
    settings = read(result.files["ceph.conf"].decode())
    assert (settings["fsid"], settings["mon_host"], settings["osd_max_backfills"]) == ("ours", "a,b", "2")
    assert "public_network" not in settings
    assert [warning.line for warning in result.warnings] == [2, 3, 5, 7]


@pytest.mark.parametrize(
    ("text", "cause"), [("fsid = 1", "in no section"), ("[global\n", "not closed"), ("[global]\nfsid", "name = value")]
)
def test_a_file_that_ceph_would_refuse_is_refused_with_its_line(text, cause):
    with pytest.raises(ConfigError, match=cause):
        rendered(text)
