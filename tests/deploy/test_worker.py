"""The crawl worker of each stack."""

import os
import subprocess

from tests.support.command import DEALSIFT
from tests.support.servers import PATIENCE


def test_the_compose_worker_shares_the_gateways_store(compose):
    services = compose("compose.split.yaml", DEALSIFT_SERVICE_TOKEN="secret", POSTGRES_PASSWORD="secret")
    worker = services["worker"]
    assert (worker["command"], worker["healthcheck"]) == (["worker"], {"disable": True})
    assert {"DEALSIFT_DATABASE_URL", "PGPASSWORD"} <= worker["environment"].keys()
    assert worker["environment"].items() <= services["gateway"]["environment"].items()


def test_the_kubernetes_worker_starts_and_stops(manifests, postgres_url):
    specs = {each["kind"]: each["spec"] for each in manifests if each["metadata"]["name"] == "dealsift-worker"}
    (container,) = specs["Deployment"]["template"]["spec"]["containers"]
    assert specs.keys() == {"Deployment", "HorizontalPodAutoscaler"}
    assert not [name for name in container if name.endswith("Probe")]
    secret = {"database-url": postgres_url}
    env = os.environ | {one["name"]: secret[one["valueFrom"]["secretKeyRef"]["key"]] for one in container["env"]}
    with subprocess.Popen([*DEALSIFT, *container["args"]], env=env, stderr=subprocess.PIPE, text=True) as process:
        first_line = process.stderr.readline()
        process.terminate()
        assert (first_line.startswith("Waiting for work"), process.wait(PATIENCE)) == (True, 0)
