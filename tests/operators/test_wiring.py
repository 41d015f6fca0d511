"""Which changes of an owned object wake a reconciler."""

import pytest

from operators.runtime.wiring import only_notes_differ


def pod(version, labels=None, **annotations):
    return {"metadata": {"resourceVersion": version, "labels": labels, "annotations": annotations}}


@pytest.mark.parametrize(
    ("new", "passed_over"),
    [
        (pod("2", status="later"), True),
        (pod("2", {"moorage.io/role": "primary"}, status="later"), False),
        (pod("2", status="later", **{"moorage.io/launch": "2"}), False),
        (pod("2", status="later") | {"status": {"phase": "Failed"}}, False),
        (pod("1", status="first"), False),
    ],
)
def test_only_a_change_of_nothing_but_an_engines_own_annotations_is_passed_over(new, passed_over):
    assert only_notes_differ(pod("1", status="first"), new) is passed_over
