"""From any state and in any order of events, the planner keeps the safety rules, converges, and then rests.

The rules themselves are asserted by `World`, on every step.
"""

from datetime import timedelta

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from platform_core.resources.spec import PausableStep
from tests.planner.world import ENGINE, RESTARTS_FOR_A_PASSWORD, World

MEMBER = st.integers(0, 6)


class AnyOrderOfEvents(RuleBasedStateMachine):
    @initialize(replicas=st.integers(1, 5), formed=st.booleans(), live=st.booleans())
    def create(self, replicas, formed, live):
        self.world = World(ENGINE if live else RESTARTS_FOR_A_PASSWORD, replicas=replicas)
        self.world.reconcile()
        if formed:
            self.world.settle()

    def name(self, index):
        names = sorted(self.world.members)
        return names[index % len(names)]

    @rule(passes=st.integers(1, 3), crash=st.booleans())
    def reconcile(self, passes, crash):
        for _ in range(passes):
            self.world.reconcile(crash_before_deleting=crash)

    @rule(members=st.lists(MEMBER, min_size=1, max_size=6))
    def pods_advance(self, members):
        for index in members:
            self.world.advance(self.name(index))
            self.world.reconcile()

    @rule()
    def all_calms_down(self):
        self.world.settle()

    @rule(member=MEMBER)
    def pod_is_lost(self, member):
        self.world.lose_pod(self.name(member))

    @rule(member=MEMBER)
    def node_is_cordoned(self, member):
        if pod := self.world.members[self.name(member)].pod:
            pod.cordoned = True

    @rule(text=st.sampled_from(["", "a", "b", "bad", "bad too"]), canary=st.none() | st.integers(0, 2))
    def configure(self, text, canary):
        self.world.configure(text, rollout={"maxUpdated": canary})

    @rule(replicas=st.integers(1, 6))
    def scale(self, replicas):
        self.world.change(replicas=replicas)

    @rule(
        member=MEMBER,
        state=st.sampled_from(["Running", "Stopped", "Debug"]),
        memory=st.sampled_from([None, "1024Mi", "2Gi"]),
        storage=st.sampled_from([None, "5Gi"]),
    )
    def order(self, member, state, memory, storage):
        self.world.change_member(
            self.name(member), state=state, storage=storage, resources={"limits": {"memory": memory}}
        )

    @rule(member=MEMBER, action=st.sampled_from(["Restart", "Switchover", "Rebuild", "Force"]), force=st.booleans())
    def request(self, member, action, force):
        if self.world.members[self.name(member)].pod:
            self.world.request(action, self.name(member), force=force)

    @rule()
    def rotate(self):
        self.world.rotate()

    @rule(paused=st.booleans(), steps=st.lists(st.sampled_from(PausableStep), max_size=2, unique=True))
    def pause(self, paused, steps):
        self.world.change(paused=paused, pausedSteps=steps)

    @rule()
    def preview(self):
        self.world.preview()

    def teardown(self):
        """Given a spec that can work, it gets there unaided."""
        if not hasattr(self, "world"):
            return
        world = self.world
        world.now += timedelta(hours=1)
        world.configure("good", rollout=None, members=None, paused=None, pausedSteps=None)
        world.settle()

        status = world.status
        assert status.phase == "Ready", (status.message, status.waiting)
        assert len(status.members) == status.updated_replicas == world.spec.replicas
        assert all(ack.outcome != "Waiting" for ack in status.requests)
        assert status.password.applied == world.secret.wanted
        assert world.reconcile() == []
        assert world.status == status


TestAnyOrderOfEvents = AnyOrderOfEvents.TestCase
TestAnyOrderOfEvents.settings = settings(
    max_examples=250, stateful_step_count=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
