"""Fixtures for every test."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _no_outside_settings(tmp_path_factory):
    """Keeps the developer's own settings and store away from the tests and the processes that they start."""
    with pytest.MonkeyPatch.context() as patch:
        for variable in [name for name in os.environ if name.startswith("DEALSIFT_")]:
            patch.delenv(variable)
        patch.setenv("DEALSIFT_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def corpus():
    """The folder of labelled pages, with `product.jsonl` and `pages/` in it."""
    folder = Path(os.environ.get("TEST_CORPUS") or ROOT.parent / "shared" / "corpus").resolve()
    if not folder.is_dir():
        pytest.skip(f"no corpus at {folder}: set TEST_CORPUS")
    return folder
