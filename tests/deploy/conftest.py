"""The deployment files, as their own tools read them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture(scope="session")
def tool():
    def run(name, *arguments, env=None):
        if not shutil.which(name):
            pytest.skip(f"{name} is not installed")
        env = os.environ | (env or {})
        return subprocess.run(
            [name, *arguments], cwd=DEPLOY, env=env, check=True, capture_output=True, text=True
        ).stdout

    return run


@pytest.fixture(scope="session")
def dockerfile():
    """The arguments of each instruction, by its name."""
    instructions = {}
    for line in (DEPLOY / "Dockerfile").read_text().splitlines():
        name, _, arguments = line.partition(" ")
        instructions.setdefault(name, []).append(arguments)
    return instructions


@pytest.fixture(scope="session")
def compose(tool):
    def services(file, **env):
        options = ("--env-file", os.devnull, "-f", file, "config", "--format", "json")
        return json.loads(tool("docker-compose", *options, env=env))["services"]

    return services


@pytest.fixture(scope="session")
def manifests(tool):
    return list(yaml.safe_load_all(tool("kubectl", "kustomize", "kubernetes")))


@pytest.fixture(scope="session")
def pod_env():
    def resolve(container, secret):
        env = {}
        for variable in container["env"]:
            reference = variable.get("valueFrom", {}).get("secretKeyRef")
            if not reference:
                env[variable["name"]] = variable["value"]
            elif reference["key"] in secret or not reference.get("optional"):
                env[variable["name"]] = secret[reference["key"]]
        return env

    return resolve
