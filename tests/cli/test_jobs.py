from platform_cli.client.exits import Code
from tests.support.waiting import eventually

JOB = """
apiVersion: moorage.io/v1
kind: SparkJob
metadata: {name: nightly}
spec: {cluster: later, application: main.py, files: {main.py: print(1)}}
"""


def test_a_job_is_applied_listed_cancelled_and_deleted(moorage, admin):
    eventually(lambda: admin.get("/engines/spark").is_success)
    moorage("apply", "-f", "-", stdin=JOB)
    eventually(lambda: "which does not exist" in moorage("get", "jobs").stdout)
    assert "no log yet" in moorage("job", "logs", "nightly", code=Code.REFUSED).output
    assert moorage.json("job", "cancel", "nightly", "--yes")["status"]["phase"] == "Cancelled"
    assert "did not succeed" in moorage("job", "wait", "nightly", code=Code.FAILED).output
    moorage("delete", "job", "nightly", "--yes")
    moorage("job", "wait", "nightly", code=Code.NOT_FOUND)
