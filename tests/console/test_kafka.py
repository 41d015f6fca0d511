"""What only an engine with pools, tables and commands can show."""

import contextlib
import os
import re

import pytest
from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, OffsetAndMetadata, TopicPartition
from kafka.errors import KafkaError
from playwright.sync_api import expect

from operators.engines.kafka.definition import DEFINITION
from operators.engines.kafka.engine import KafkaEngine
from operators.engines.kafka.trial import client_settings
from tests.console.browser import SLOW
from tests.support.waiting import eventually

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1200)]

PARTITIONS = 4
RECORDS = 300
"""In each partition. They take several fetches to copy, so a throttle can hold a move."""
READ = 50


def test_a_kafka_cluster_is_created_watched_and_rebalanced(console, sandbox, admin, nodes, project):
    sandbox.build_image(KafkaEngine().recipe(DEFINITION.default_version))
    cluster = f"/projects/{project}/clusters/shop"
    _it_is_created_with_a_controller_of_its_own(console, project)
    settings = client_settings(admin.get(f"{cluster}/connection").json())
    _fill_one_broker(settings)

    _members_show_their_roles_and_numbers(console)
    _topics_and_lag_are_listed(console)
    _a_rebalance_is_cancelled_and_run_again(console, admin, cluster)
    eventually(lambda: sorted(_leaders(settings)) == [0, 0, 1, 1])
    _what_cannot_be_undone_needs_the_name(console)
    _the_controllers_are_scaled(console)


def _it_is_created_with_a_controller_of_its_own(console, project):
    page = console.page
    console.sign_in(f"/create?project={project}&engine=kafka&name=shop")
    page.get_by_role("group", name="broker").get_by_label("Members").fill("2")
    page.get_by_label("A separate controller pool").check()
    page.get_by_role("group", name="controller").get_by_label("Members").fill("1")
    console.picture("kafka-create")
    console.button("Create cluster").click()
    console.expect_serving(3)
    console.expect_phase("Ready")


def _fill_one_broker(settings):
    """Gives broker 0 every partition of `orders`, of each of which the group `billing` has read a part."""
    with eventually(lambda: KafkaAdminClient(**settings), ignoring=KafkaError) as admin:
        admin.create_topics({"orders": {"assignments": {index: [0] for index in range(PARTITIONS)}}})
    with contextlib.closing(KafkaProducer(**settings, acks="all")) as producer:
        sent = [
            producer.send("orders", os.urandom(20_000), partition=n % PARTITIONS) for n in range(PARTITIONS * RECORDS)
        ]
        for record in sent:
            record.get(timeout=120)
    with contextlib.closing(KafkaConsumer(**settings, group_id="billing", enable_auto_commit=False)) as consumer:
        consumer.commit({TopicPartition("orders", n): OffsetAndMetadata(READ, "", -1) for n in range(PARTITIONS)})


def _leaders(settings):
    with KafkaAdminClient(**settings) as admin:
        (topic,) = admin.describe_topics(["orders"])
    return [partition["leader_id"] for partition in topic["partitions"]]


def _members_show_their_roles_and_numbers(console):
    expect(console.cell("shop-controller-0", "Role")).to_have_text("active-controller")
    expect(console.cell("shop-controller-0", "Led")).to_have_text("\N{EN DASH}")
    # Each broker also leads half of the 50 partitions that hold the groups' offsets.
    for broker, led in (("shop-broker-0", 25 + PARTITIONS), ("shop-broker-1", 25)):
        expect(console.cell(broker, "Role")).to_have_text("broker")
        expect(console.cell(broker, "Led")).to_have_text(str(led), timeout=SLOW)
        expect(console.cell(broker, "Under-replicated")).to_have_text("0", timeout=SLOW)
        expect(console.cell(broker, "Disk")).to_have_text(re.compile(r"^[\d.]+ [KMG]iB$"), timeout=SLOW)
    expect(console.panel("About")).to_contain_text(re.compile(r"Metadata version\d\.\d-IV\d"))
    console.picture("kafka-overview")


def _topics_and_lag_are_listed(console):
    console.go("Topics")
    expect(console.cell("orders", "Partitions")).to_have_text(str(PARTITIONS), timeout=SLOW)
    expect(console.cell("orders", "Size")).to_have_text(re.compile(r"^2\d(\.\d)? MiB$"), timeout=SLOW)
    console.page.get_by_role("columnheader", name="Size").click()
    expect(console.panel("Topics").locator("strong")).to_have_text(["orders", "__consumer_offsets"])
    console.picture("kafka-topics")
    console.page.get_by_role("textbox", name="Search by name").fill("offsets")
    expect(console.panel("Topics").locator("strong")).to_have_text(["__consumer_offsets"])

    console.go("Consumer groups")
    expect(console.cell("billing", "Lag")).to_have_text(f"{PARTITIONS * (RECORDS - READ):,}", timeout=SLOW)
    console.picture("kafka-groups")
    console.go("Overview")


def _command(console, title):
    return console.panel("Commands").get_by_role("listitem").filter(has_text=title)


def _a_rebalance_is_cancelled_and_run_again(console, admin, cluster):
    run, work = console.button("Run: Rebalance partitions"), console.panel("Under way")
    admin.patch(cluster, json={"spec": {"moveRate": "1Ki"}}).raise_for_status()
    run.click()
    expect(console.dialog.get_by_role("button", name="Run")).to_be_enabled()
    console.picture("kafka-run")
    console.confirm("Run")
    expect(work).to_contain_text(re.compile(r"Rebalance partitionsRunning.*\d+ partitions"), timeout=SLOW)
    expect(run).to_be_disabled()
    console.picture("kafka-rebalancing")
    work.get_by_role("button", name="Cancel").click()
    console.confirm("Cancel the command")
    expect(work).to_be_hidden(timeout=SLOW)

    admin.patch(cluster, json={"spec": {"moveRate": None}}).raise_for_status()
    run.click()
    console.confirm("Run")
    expect(_command(console, "Rebalance")).to_contain_text("Done The partitions are spread evenly", timeout=SLOW)


def _what_cannot_be_undone_needs_the_name(console):
    console.button("Run: Raise the metadata version").click()
    expect(console.dialog).to_contain_text("cannot be undone")
    console.dialog.get_by_label("Type shop to confirm").fill("sho")
    expect(console.dialog.get_by_role("button", name="Run")).to_be_disabled()
    console.picture("kafka-irreversible")
    console.dialog.get_by_label("Type shop to confirm").fill("shop")
    console.confirm("Run")
    expect(_command(console, "Raise the metadata")).to_contain_text("Done The metadata version is", timeout=SLOW)
    console.picture("kafka-commands")


def _the_controllers_are_scaled(console):
    console.button("Scale").click()
    console.dialog.get_by_role("group", name="controller").get_by_label("Members").fill("2")
    expect(console.dialog).to_contain_text("Createshop-controller-1")
    console.picture("kafka-scale")
    console.confirm("Apply")
    expect(console.row("shop-controller-1")).to_be_visible(timeout=SLOW)
