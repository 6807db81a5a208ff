import pytest

from dealsift.settings import Settings
from dealsift.store import Store
from tests.support.extension import running_chrome
from tests.support.servers import Server
from tests.support.web import PASSWORD


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("extension")


@pytest.fixture(scope="module")
def server(request, data_dir):
    """A module adds to its settings with `SETTINGS`."""
    env = {
        "DEALSIFT_DATA_DIR": str(data_dir),
        "DEALSIFT_ALLOW_NETWORKS": "127.0.0.1/32",
        "DEALSIFT_CRAWL_DELAY": "0",
        **getattr(request.module, "SETTINGS", {}),
    }
    with Server("serve", env=env) as running:
        yield running


@pytest.fixture(scope="module")
def store(data_dir):
    with Store(Settings(data_dir=data_dir)) as opened:
        yield opened


@pytest.fixture(scope="module")
def account(store):
    added = store.accounts.add("shopper")
    store.passwords.set(added, PASSWORD)
    return added


@pytest.fixture(scope="module")
def chrome(chromium, tmp_path_factory):
    with running_chrome(chromium, tmp_path_factory.mktemp("profile")) as running:
        yield running
    assert running.faults == []
