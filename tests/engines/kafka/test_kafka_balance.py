"""From any layout, and whatever part of each plan is carried out, moves keep every copy and come to an end."""

from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from operators.engines.kafka import balance
from operators.engines.kafka.layout import Broker, Layout, Partition
from operators.engines.kafka.moves import Batch
from operators.engines.kafka.readings import MIN_IN_SYNC, TOPIC_RESOURCE

seeded = settings(derandomize=True, deadline=None, max_examples=150)


@st.composite
def layouts(draw, zones=(None,)):
    brokers = {id_: Broker(draw(st.sampled_from(zones))) for id_ in range(draw(st.integers(4, 7)))}
    used = list(brokers)[: draw(st.integers(3, len(brokers)))]
    partitions = []
    for topic in "abc":
        factor = draw(st.integers(1, 3))
        for index in range(draw(st.integers(0, 8))):
            replicas = tuple(draw(st.permutations(used))[:factor])
            partitions.append(Partition(topic, index, replicas, frozenset(replicas), replicas[0], 1))
    return Layout(brokers, partitions)


def carried_out(layout, plan, batch_size):
    for _ in range(200):
        if not (batch := dict(list(plan(layout).items())[:batch_size])):
            return layout
        assert all(len(set(new)) == len(layout.by_place[place].replicas) for place, new in batch.items())
        moved = [replace(each, replicas=batch.get(each.place, each.replicas)) for each in layout.partitions]
        layout = Layout(layout.brokers, moved)
    raise AssertionError("the moves never end")


def rebalanced(layout, batch_size):
    return carried_out(layout, lambda present: balance.rebalance(present, set(layout.brokers)), batch_size)


def spread(layout, partitions):
    counts = Counter(id_ for each in partitions for id_ in each.replicas)
    return max(counts[id_] for id_ in layout.brokers) - min(counts[id_] for id_ in layout.brokers)


@seeded
@given(layouts(), st.integers(1, 5))
def test_a_rebalance_leaves_each_topic_and_the_totals_even(layout, batch_size):
    after = rebalanced(layout, batch_size)
    assert all(spread(after, [each for each in after.partitions if each.topic == topic]) <= 1 for topic in "abc")
    assert spread(after, after.partitions) <= 1


@seeded
@given(layouts("xyz"), st.integers(1, 5))
def test_a_rebalance_puts_each_partition_in_as_many_racks_as_it_can(layout, batch_size):
    racks = len({broker.rack for broker in layout.brokers.values()})
    for each in rebalanced(layout, batch_size).partitions:
        assert len({layout.brokers[id_].rack for id_ in each.replicas}) == min(racks, len(each.replicas))


@seeded
@given(layouts("xyz"), st.integers(1, 5))
def test_an_evacuation_empties_its_broker_and_moves_no_other_replica(layout, batch_size):
    takers = set(layout.brokers) - {0}
    after = carried_out(layout, lambda present: balance.evacuate(present, {0}, takers), batch_size)
    assert not after.on(0)
    assert all(set(each.replicas) - {0} <= set(after.by_place[each.place].replicas) for each in layout.partitions)


def test_leaders_are_evened_out_without_copying_anything():
    partitions = [Partition("a", index, (0, 1, 2), frozenset({0, 1, 2}), 0, 2) for index in range(6)]
    after = rebalanced(Layout(dict.fromkeys(range(3), Broker()), partitions), 25)
    assert Counter(each.replicas[0] for each in after.partitions) == {0: 2, 1: 2, 2: 2}


def test_a_partition_without_a_leader_or_a_taker_stays():
    offline, wide = Partition("a", 0, (2,), frozenset(), None, 1), Partition("b", 0, (0, 1, 2), frozenset({0}), 0, 1)
    assert balance.evacuate(Layout(dict.fromkeys(range(3), Broker()), [offline, wide]), {2}, {0, 1}) == {}


def holding(replicas, **more):
    return Layout(dict.fromkeys(range(5), Broker()), [Partition("a", 0, replicas, frozenset(replicas), 0, 2, **more)])


def test_all_leaving_brokers_are_replaced_in_one_move():
    assert set(balance.evacuate(holding((4, 3, 0)), {3, 4}, {0, 1, 2})["a", 0]) == {0, 1, 2}


def test_a_batch_leaves_a_partition_alone_that_someone_else_has_changed():
    batch = Batch.first_of({("a", 0): (1,)}, holding((3,)))
    ours = [holding((3,)), holding((1, 3), moving=True)]
    not_ours = [holding((1,)), holding((0, 1, 2)), holding((1, 2), moving=True), Layout({}, [])]
    assert [bool(batch.due(layout)) for layout in ours + not_ours] == [True] * 2 + [False] * 4


def test_a_topic_with_fewer_replicas_than_its_minimum_has_that_lowered_only_while_it_moves():
    def minimums(layout):
        batch = Batch.first_of({("a", 0): (1, *layout.partitions[0].replicas[1:])}, layout)
        return [batch.settings(layout, rate)[TOPIC_RESOURCE, "a"].get(MIN_IN_SYNC, "untouched") for rate in (9, None)]

    assert minimums(holding((3,))) == ["1", None]
    assert minimums(holding((3,), own_minimum=True)) == ["1", "2"]
    assert minimums(holding((3, 4))) == ["untouched"] * 2
