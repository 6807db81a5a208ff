"""The command line, REST, GraphQL and the web app over one empty store, all in this process. No worker runs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from click.testing import CliRunner
from starlette.testclient import TestClient

from benchmarks.harness.environment import scratch_environment
from dealsift.settings import Settings
from dealsift.store import Store
from dealsift_gateway.app import create_app
from dealsift_gateway.cli.app import app
from dealsift_gateway.web.cookies import SESSION_COOKIE


class Interfaces:
    """Each acts for the owner, and raises on any failure, so that no error is timed in place of the work."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self.store, owner = settings, store, store.accounts.owner()
        self.account_id = owner.id
        self._http = TestClient(
            create_app(settings),
            headers={"Authorization": f"Bearer {store.keys.create(owner, rate_limit=10**6).token}"},
            cookies={SESSION_COOKIE: store.sessions.open(owner)},
            follow_redirects=False,
        )

    def command(self, *arguments: str, stdin: str | None = None) -> None:
        done = CliRunner().invoke(app, arguments, stdin, catch_exceptions=False)
        if done.exit_code:
            raise SystemExit(done.stderr)

    def get(self, path: str) -> None:
        self._http.get(path).raise_for_status()

    def post(self, path: str, body: str) -> None:
        self._http.post(path, content=body).raise_for_status()

    def ask(self, query: str) -> None:
        if errors := self._http.post("/graphql", json={"query": query}).json().get("errors"):
            raise SystemExit(str(errors))

    def close(self) -> None:
        self._http.app.state.runtime.storage.close()


@contextmanager
def interfaces() -> Iterator[Interfaces]:
    with (
        scratch_environment(),
        Store(settings := Settings.from_env()) as store,
        closing(Interfaces(settings, store)) as opened,
    ):
        yield opened
