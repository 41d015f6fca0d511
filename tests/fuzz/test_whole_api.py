"""Schemathesis over every operation of /openapi.json, with values that the schema allows and values that it forbids.

Schemathesis patches Hypothesis, which then shows no failing example. So this file's name sorts after the others'.
"""

import contextlib
import random
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis.errors import Unsatisfiable

from tests.api.harness import ok
from tests.fuzz.calls import NO_BODY, PINNED, Call, address_fields, blended, harmless, sample, send
from tests.fuzz.campaign import SEED, patient, seeded
from tests.fuzz.world import world_in

pytestmark = [pytest.mark.slow, patient]

EXAMPLES = {"GET": 2, "DELETE": 2, "POST": 4, "PUT": 5, "PATCH": 5}
"""For each operation, of allowed values and again of forbidden ones."""

NEVER_SUCCEED = {
    "putSite": "it takes a second kube-apiserver",
    "deleteSite": "it takes a second site",
    "getLogs": "no container runs",
    "getJobLogs": "no container runs",
    "getWorkloadLogs": "no container runs",
    "getForeignPodLogs": "no container runs",
    "updateCluster": "no update waits",
    "forceMember": "no step waits",
}


@pytest.fixture
def world(sandbox, admin):
    with world_in(sandbox, admin) as world:
        yield world


def test_no_operation_fails_or_breaks_its_schema_whatever_it_is_sent(sandbox, world, elsewhere):
    # It takes a second to import, which no other test should pay.
    from tests.fuzz import generator  # noqa: PLC0415

    document = ok(world.client.get(f"{sandbox.url}/openapi.json"))
    ids = {operation["operationId"] for route in document["paths"].values() for operation in route.values()}
    assert address_fields(document) == PINNED, "have `harmless` pin each new address to the test's own server"
    statuses, failures = defaultdict(list), {}

    def attempt(operation, call):
        id_ = operation.definition.raw["operationId"]
        call = harmless(call, sample(world, operation), operation, elsewhere)
        response = send(world, operation, call)
        statuses[id_].append(response.status_code)
        if fault := response.text if response.is_server_error else generator.mismatch(operation, response):
            sent = "" if call.body is NO_BODY else f"{call.body!r:.1500}"
            report = f"{id_} {response.url} {call.headers} {sent}\n{response.status_code} {fault:.1000}"
            # At once, since a long run may be interrupted.
            if failures.setdefault(id_, report) is report:
                print(report, flush=True)

    def explore(operation, cases):
        good, chance = sample(world, operation), random.Random(f"{SEED} {operation.label}")

        @seeded(EXAMPLES[operation.method.upper()], shrink=False, salt=operation.label)
        @given(cases)
        def run(case):
            made = Call(case.path_parameters, case.query, dict(case.headers), generator.body_of(case))
            attempt(operation, blended(good, made, chance))

        # Some operations take nothing that could be wrong.
        with contextlib.suppress(Unsatisfiable, generator.SkipTest):
            run()

    generated = list(generator.cases(document))
    for operation in {operation.label: operation for operation, _ in generated}.values():
        attempt(operation, sample(world, operation))
    for operation, cases in generated:
        explore(operation, cases)

    succeeded = {id_ for id_, seen in statuses.items() if min(seen) < 400}
    print(f"{sum(map(len, statuses.values()))} requests; {len(succeeded)} of {len(ids)} operations succeeded")
    assert not failures, "\n\n".join(failures.values())
    assert {id_ for id_, seen in statuses.items() if len(seen) > 1} == ids
    assert {id_: statuses[id_] for id_ in ids - succeeded - NEVER_SUCCEED.keys()} == {}
    pods = sandbox.get("pods", f"--namespace={world.name}")["items"]
    assert [pod["status"]["phase"] for pod in pods] == ["Pending"] * 2
