import pytest

from tests.support.postgres import Postgres, find_programs


@pytest.fixture(scope="session")
def own_postgres():
    """One that a test may crash or freeze, and must leave running."""
    if not (programs := find_programs()):
        pytest.skip("PostgreSQL is not installed")
    with Postgres(programs) as server:
        yield server
