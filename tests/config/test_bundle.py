import gzip
import io
import random
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platform_core.config.bundle import MAX_FILE_BYTES, MAX_FILES, ConfigError, check_layout, pack, unpack

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
paths = st.from_regex(r"([a-c配]{1,30}/){0,2}[a-c 置]{1,20}\.conf", fullmatch=True)


def archive(*entries):
    """Each entry is a name, its content, and attributes of its header."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, content, attributes in entries:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            for attribute, value in attributes.items():
                setattr(entry, attribute, value)
            tar.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


@seeded
@given(st.dictionaries(paths, st.binary(), max_size=6))
def test_a_bundle_gives_back_its_files_and_does_not_depend_on_their_order(files):
    assert unpack(pack(files)) == files
    assert pack(dict(reversed(files.items()))) == pack(files)


def test_a_bundle_records_no_time_or_owner():
    bundle = pack({"a": b"1"})
    with tarfile.open(fileobj=io.BytesIO(bundle)) as tar:
        (entry,) = tar
    assert (bundle[4:8], entry.mtime, entry.uid, entry.uname) == (bytes(4), 0, 0, "")


@pytest.mark.parametrize(
    "path", ["", "/etc/passwd", "../a", "a/../b", "a//b", "./a", "a/", "a\\b", "a\nb", "a\u202eb", "\udcff", "a" * 256]
)
def test_a_path_that_could_escape_or_deceive_is_refused(path):
    with pytest.raises(ConfigError, match="the path"):
        check_layout({path: 0})


@pytest.mark.parametrize(
    ("sizes", "message"),
    [
        ({"a": 0, "a/b/c": 0}, "a/b/c: a is a file, so it cannot be a folder too"),
        ({"a": MAX_FILE_BYTES + 1}, "a file has at most 4 MiB"),
        ({str(number): 0 for number in range(MAX_FILES + 1)}, "at most 500 files"),
        ({str(number): MAX_FILE_BYTES for number in range(9)}, "at most 32 MiB together"),
    ],
)
def test_a_layout_beyond_the_limits_is_refused(sizes, message):
    with pytest.raises(ConfigError, match=message):
        check_layout(sizes)


def test_files_at_the_limits_fit():
    files = {f"{'d' * 240}/{number}": b"" for number in range(MAX_FILES - 8)}
    files |= {f"large-{number}": b"#" * MAX_FILE_BYTES for number in range(8)}
    assert unpack(pack(files)) == files


def test_too_large_a_bundle_names_its_largest_file():
    with pytest.raises(ConfigError, match=r"at most 1 MiB.*the largest is noise"):
        pack({"noise": random.Random(0).randbytes(2**20), "small": b"1"})


@pytest.mark.parametrize(
    ("bundle", "message"),
    [
        (lambda: archive(("../a", b"", {})), "must be relative"),
        (lambda: archive(("a", b"", {"type": tarfile.SYMTYPE, "linkname": "/etc"})), "not a plain file"),
        (lambda: archive(("a", b"", {"type": tarfile.LNKTYPE, "linkname": "b"})), "not a plain file"),
        (lambda: archive(("a", b"", {"type": tarfile.FIFOTYPE})), "not a plain file"),
        (lambda: archive(("a", b"1", {}), ("a", b"2", {})), "twice"),
        (lambda: gzip.compress(bytes(64 * 2**20), 6), "unpacks to more than 32 MiB"),
        (lambda: pack({"a": b"1"})[:-9], "cut short"),
        (lambda: gzip.compress(gzip.decompress(pack({"a": bytes(2000)}))[:1000]), "not a readable"),
        (lambda: b"PK\3\4", "not a readable"),
    ],
)
def test_a_bundle_that_we_did_not_pack_is_opened_safely(bundle, message):
    with pytest.raises(ConfigError, match=message):
        unpack(bundle())


@seeded
@given(st.lists(st.tuples(st.integers(0, 2047), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_archive_is_refused_or_gives_files_within_the_limits(damage):
    damaged = bytearray(gzip.decompress(pack({"配置.conf": b"a"})))
    for position, value in damage:
        damaged[position] = value
    files = {}
    with suppress(ConfigError):
        files = unpack(gzip.compress(damaged))
    assert len(files) <= 1
    assert unpack(pack(files)) == files
