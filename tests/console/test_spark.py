"""What only an engine with jobs and pages of its own can show."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.console.browser import SLOW
from tests.support.trials import on_trial
from tests.support.waiting import eventually

pytestmark = [pytest.mark.conformance, pytest.mark.timeout(1800)]

_JOB = 600_000
"""Milliseconds, for a driver and its executors to start and finish."""

_SUM = b"""import sys
from pyspark import SparkContext

with SparkContext(appName="sum") as spark:
    print("<b>the sum is", spark.parallelize(sys.argv[1:], 2).map(int).sum())
"""
_WAIT = """import time

print("waiting to be cancelled", flush=True)
time.sleep(3600)
"""


def test_jobs_are_submitted_and_followed_and_the_pages_of_spark_are_linked(console, admin, clusters):
    with on_trial(clusters("spark", "batch")) as cluster:
        path = f"/projects/{cluster.project}/clusters/batch"
        eventually(lambda: admin.get(path).is_success)
        console.sign_in(path)
        console.page.evaluate("window.loadedOnce = true")
        _an_uploaded_job_succeeds(console)
        _a_typed_job_is_followed_cancelled_and_deleted(console)
        address = _exposing_gives_a_link(console)
        assert console.page.evaluate("window.loadedOnce"), "the page was loaded again"

        login = admin.get(f"{path}/connection").json()
        auth = (login["username"], login["password"])
        eventually(lambda: "Spark Master" in httpx.get(address, auth=auth, timeout=20).text, ignoring=httpx.HTTPError)
        assert httpx.get(address, timeout=20).status_code == httpx.codes.UNAUTHORIZED


def _field(console, label):
    return console.dialog.get_by_role("textbox", name=label, exact=True)


def _expect_state(console, job, state):
    expect(console.panel(job).locator(".status")).to_have_text(state, timeout=_JOB)


def _an_uploaded_job_succeeds(console):
    console.go("Jobs")
    expect(console.panel("Jobs")).to_contain_text("No jobs yet")
    console.button("Submit a job").click()
    _field(console, "Name").fill("sum")
    files = {"sum.py": _SUM, "sum.jar": b"PK\x03\x04\x00\xff"}
    console.dialog.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": content} for name, content in files.items()]
    )
    expect(_field(console, "sum.py")).to_have_value(_SUM.decode())
    expect(console.dialog).to_contain_text("sum.jar was left out")
    _field(console, "Arguments").fill("20\n20\n2\n")
    with console.expecting("422"):
        _field(console, "Application").fill("other.py")
        expect(_field(console, "Application")).to_have_accessible_description(re.compile("one of the files"))
    _field(console, "Application").fill("sum.py")
    expect(console.dialog.get_by_role("button", name="Submit", exact=True)).to_be_enabled()
    console.picture("spark-submit")
    console.confirm("Submit")

    _expect_state(console, "sum", "Succeeded")
    expect(console.panel("Driver log").get_by_role("log")).to_contain_text("<b>the sum is 42")
    expect(console.panel("Spec")).to_contain_text('["20","20","2"]')
    console.picture("spark-job")
    console.page.get_by_role("link", name="All jobs").click()
    expect(console.cell("sum", "Exit code")).to_have_text("0")


def _a_typed_job_is_followed_cancelled_and_deleted(console):
    console.button("Submit a job").click()
    _field(console, "Name").fill("wait")
    _field(console, "Files: name of a new entry").fill("wait.py")
    console.page.keyboard.press("Enter")
    _field(console, "wait.py").fill(_WAIT)
    _field(console, "Application").fill("wait.py")
    console.confirm("Submit")

    log = console.panel("Driver log")
    expect(log).to_contain_text("waiting to be cancelled", timeout=_JOB)
    expect(log.get_by_text("Following", exact=True)).to_be_visible()
    console.button("Cancel wait").click()
    console.confirm("Cancel the job")
    _expect_state(console, "wait", "Cancelled")
    expect(log.get_by_text("Not following", exact=True)).to_be_visible()
    expect(log).to_contain_text("waiting to be cancelled")

    console.page.get_by_role("link", name="All jobs").click()
    expect(console.cell("wait", "State")).to_have_text("Cancelled")
    console.picture("spark-jobs")
    console.button("Delete wait").click()
    console.confirm("Delete the job")
    expect(console.panel("Jobs").get_by_role("link")).to_have_text(["sum"], timeout=SLOW)


def _exposing_gives_a_link(console):
    console.go("Overview")
    pages = console.panel("Web UI: Spark master")
    expect(pages).to_contain_text("spec.expose")
    expect(pages.get_by_role("link")).to_have_count(0)
    console.button("Expose").click()
    console.select("Outside access", "NodePort")
    console.confirm("Apply")
    link = pages.get_by_role("link").first
    expect(link).to_have_attribute("href", re.compile(r"^http://[\d.]+:\d+/$"), timeout=SLOW)
    expect(link).to_have_attribute("target", "_blank")
    expect(link).to_have_attribute("rel", "noopener noreferrer")
    console.picture("spark-overview")
    return link.get_attribute("href")
