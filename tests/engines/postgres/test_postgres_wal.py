"""Which WAL files belong in the archive, and when archiving counts as failing."""

import os
import time

import pytest

from operators.engines.postgres.image.hooks.postgres_member import wal
from operators.engines.postgres.image.hooks.postgres_member.wal import Segment


def test_a_position_and_a_name_mean_the_same_segment_and_numbers_run_on_across_logs():
    segment = Segment.at(10, "1/FF000028")
    assert segment == Segment.named("0000000A00000001000000FF")
    assert str(segment._replace(number=segment.number + 1)) == "0000000A0000000200000000"


@pytest.mark.parametrize("name", ["00000002.history", "000000010000000000000003.partial", ""])
def test_other_files_are_no_segments(name):
    assert Segment.named(name) is None


def test_a_segment_is_superseded_from_where_its_timeline_was_left(tmp_path):
    assert not wal.is_superseded(Segment(1, 3), tmp_path)
    (tmp_path / "00000002.history").write_text("1\t0/30000A0\tno recovery target specified\n")
    (tmp_path / "00000003.history").write_text("1\t0/30000A0\tno recovery target specified\n\n2\t0/5000000\tbefore\n")
    segments = [Segment(timeline, number) for timeline in (1, 2, 3) for number in range(timeline + 1, 6)]
    kept = [segment for segment in segments if not wal.is_superseded(segment, tmp_path)]
    assert kept == [(1, 2), (2, 3), (2, 4), (3, 4), (3, 5)]


def test_the_wait_is_that_of_the_oldest_segment_that_is_not_archived(tmp_path):
    (status := tmp_path / "archive_status").mkdir()
    assert wal.longest_wait(tmp_path) == 0
    for number, state, age in ((1, "done", 900), (2, "ready", 300), (3, "ready", 1)):
        (file := status / f"{Segment(1, number)}.{state}").touch()
        os.utime(file, (time.time() - age,) * 2)
    assert wal.longest_wait(tmp_path) == pytest.approx(300, abs=30)
