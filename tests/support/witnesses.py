"""Witnesses that owe nothing to the operator: a client that keeps writing, and watches on the copies and the pods."""

import contextlib
import itertools
import json
import threading
import time

from platform_core.resources import names
from tests.support.trials import trial_for
from tests.support.waiting import eventually


def trial_of(subject):
    return trial_for(subject.engine)


def load_on(subject):
    return Load(subject) if trial_of(subject).client else Readiness(subject)


class Readiness(contextlib.AbstractContextManager):
    """Stands where a Load would, for an engine that stores nothing: it has nothing to lose, and must take work."""

    longest_gap = 0.0

    def __init__(self, subject):
        self._works, self.connection = trial_of(subject).works, subject.connection()

    def __enter__(self):
        self.flowing()
        return self

    def __exit__(self, *_):
        return None

    def flowing(self):
        eventually(lambda: self._works(self.connection), timeout=120, ignoring=(Exception,), what="work to be taken")

    @contextlib.contextmanager
    def through_a_crash(self):
        yield set()
        self.flowing()

    def lost(self):
        self.flowing()
        return set()


class Load(threading.Thread):
    """Writes distinct numbers, and records each that was acknowledged. It ends by itself after an hour."""

    def __init__(self, subject, connection=None):
        super().__init__(daemon=True)
        self._client = trial_of(subject).client
        self.connection = connection or subject.connection()
        """What its next connection is made with."""
        self._ended = threading.Event()
        self._numbers = itertools.count(time.time_ns())
        self._written_off = set()
        self.acknowledged = []
        self.longest_gap = 0.0
        self.last_error = None

    def __enter__(self):
        self.start()
        self.flowing()
        return self

    def __exit__(self, *_):
        self._ended.set()
        self.join()

    def run(self):
        last, deadline = None, time.monotonic() + 3600
        while not self._ended.wait(0.05) and time.monotonic() < deadline:
            try:
                with contextlib.closing(self._connect()) as client:
                    while not self._ended.wait(0.01) and time.monotonic() < deadline:
                        client.write(number := next(self._numbers))
                        self.acknowledged.append(number)
                        now = time.monotonic()
                        self.longest_gap, last = max(self.longest_gap, now - (last or now)), now
            except Exception as error:
                self.last_error = error

    def _connect(self):
        return self._client(self.connection)

    def flowing(self):
        """Waits until further writes are acknowledged."""
        __tracebackhide__ = True
        goal = len(self.acknowledged) + 20

        def more():
            assert len(self.acknowledged) >= goal, repr(self.last_error)
            return True

        eventually(more, timeout=120, what="writes to be acknowledged")

    @contextlib.contextmanager
    def through_a_crash(self):
        """Gives a set that ends up with what was lost. That may be the last moments' writes, and nothing older."""
        older, lost = set(self.acknowledged), set()
        self.flowing()
        yield lost
        lost |= self.lost()
        assert lost.isdisjoint(older)
        self._written_off |= lost

    def lost(self):
        """The acknowledged writes that cannot be read back."""
        self.flowing()
        expected = set(self.acknowledged) - self._written_off

        def read():
            with contextlib.closing(self._connect()) as client:
                return [client.read_all()]

        return expected - eventually(read, ignoring=(Exception,))[0]


class CopyWatch(threading.Thread):
    """Keeps asking the engine what has fewer copies than it promises, and fails if anything ever had."""

    def __init__(self, subject):
        super().__init__(daemon=True)
        self._ask, self._connection = trial_of(subject).endangered, subject.connection()
        self._ended = threading.Event()
        self._answers = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, failure, *_):
        self._ended.set()
        self.join()
        if self._ask and not failure:
            assert self._answers, "the engine never answered, so the watch proves nothing"
            endangered = {at: answer for at, answer in self._answers if answer}
            assert not endangered, endangered

    def run(self):
        while self._ask:
            with contextlib.suppress(Exception):  # The member that it asked has just been stopped.
                self._answers.append((time.strftime("%X"), self._ask(self._connection)))
            if self._ended.wait(0.5):  # Only after a question, since a change can be over sooner than this.
                return


class PodWatch(threading.Thread):
    """Follows every change of the cluster's pods. A member is down from when its pod is told to go or turns unready."""

    def __init__(self, subject):
        super().__init__(daemon=True)
        self._subject = subject
        selector = {"labelSelector": f"{names.CLUSTER}={subject.name}"}
        listed = subject.kube.get(f"{subject.core}/pods", params=selector).json()
        self._version = listed["metadata"]["resourceVersion"]
        self._up = {pod["metadata"]["name"]: _is_up(pod) for pod in listed["items"]}
        self._deleted = set()
        self._ended = self._complete = False
        self.order = []
        """Each member whose pod was deleted, with its role label at that moment."""
        self.came_up = []
        self.crashes = set()
        """Each member of which a container was restarted in place."""
        self.downs = [set()]
        """Who was down, after each change."""
        self.fewest_up = sum(self._up.values())

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._ended = True
        self.join()
        assert self._complete, "the watch broke off, so it proves nothing"

    @property
    def most_down(self):
        return max(self.downs, key=len)

    @property
    def restarted(self):
        return [member for member, _ in self.order]

    def run(self):
        last_round = False
        while not last_round:
            last_round = self._ended  # One more round after the end, so that no change is missed.
            # Of all pods, or other pods' changes would leave the version of a quiet cluster too old to resume from.
            query = {"watch": "true", "resourceVersion": self._version, "timeoutSeconds": 1}
            with self._subject.kube.stream("GET", "/api/v1/pods", params=query) as events:
                for event in map(json.loads, events.iter_lines()):
                    if event["type"] == "ERROR":  # A busy server ends a watch so. The next begins where this one was.
                        assert event["object"]["code"] != 410, event
                        last_round = False
                    else:
                        self._see(event["type"], event["object"])
        self._complete = True

    def _see(self, change, pod):
        metadata = pod["metadata"]
        self._version, name = metadata["resourceVersion"], metadata["name"]
        owner = metadata["namespace"], metadata.get("labels", {}).get(names.CLUSTER)
        if owner != (self._subject.project, self._subject.name):
            return
        gone = change == "DELETED" or "deletionTimestamp" in metadata
        if gone and metadata["uid"] not in self._deleted:
            self._deleted.add(metadata["uid"])
            self.order.append((name, metadata["labels"].get(names.ROLE)))
        up = _is_up(pod) and not gone
        if up and not self._up.get(name):
            self.came_up.append(name)
        if any(container["restartCount"] for container in pod["status"].get("containerStatuses", [])):
            self.crashes.add(name)
        if up or name in self._up:  # A new member is not down before it has first been up.
            self._up[name] = up
        self.downs.append({name for name, up in self._up.items() if not up})
        self.fewest_up = min(self.fewest_up, sum(self._up.values()))


def _is_up(pod):
    conditions = pod["status"].get("conditions", [])
    return any(each["type"] == "Ready" and each["status"] == "True" for each in conditions)
