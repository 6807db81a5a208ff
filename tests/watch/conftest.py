import pytest

from dealsift.settings import Settings
from dealsift.store import Store
from tests.support.watches import Watcher


@pytest.fixture
def store(database_url):
    with Store(Settings(database_url=database_url)) as opened:
        yield opened


@pytest.fixture
def me(store, site, database_url):
    return Watcher(store, site, database_url=database_url)
