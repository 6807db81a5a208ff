import pytest

from dealsift.settings import Settings
from dealsift.store import Store


@pytest.fixture
def store(database_url):
    with Store(Settings(database_url=database_url)) as opened:
        yield opened
