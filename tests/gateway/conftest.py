import pytest

from dealsift.settings import Settings
from dealsift.store import Store
from tests.support.api import bearer
from tests.support.servers import Server


@pytest.fixture(scope="session")
def gateway(_no_outside_settings):
    """`dealsift serve` with its defaults, but for leave to fetch from the tests' own site."""
    with Server("serve", env={"DEALSIFT_ALLOW_NETWORKS": "127.0.0.1/32"}) as server:
        yield server


@pytest.fixture(scope="session")
def store(_no_outside_settings):
    with Store(Settings.from_env()) as opened:
        yield opened


@pytest.fixture(scope="session")
def key(store):
    """The headers that carry one of the owner's keys."""
    return bearer(store.keys.create(store.accounts.owner(), rate_limit=1_000_000).token)
