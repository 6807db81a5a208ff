"""CPU time of importing, listing and exporting watches and of a long history, in each interface and at two sizes.

python benchmarks/watch_interfaces.py

Everything runs in this process, after a warm-up, so start-up is not counted. No page is fetched.
"""

import os
import tempfile
import time
from collections.abc import Callable
from decimal import Decimal

from click.testing import CliRunner
from starlette.testclient import TestClient

from dealsift.settings import Settings
from dealsift.store import Store
from dealsift.store.tables import now
from dealsift.store.watches.records import WatchPoint
from dealsift_gateway.app import create_app
from dealsift_gateway.cli.app import app

SIZES = (1_000, 10_000)
WARM_UP = 10


def cost(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def measure(size: int, store: Store, http: TestClient) -> dict[str, float]:
    file = "url,name,below\n" + "".join(f"shop{n % 50}.example/p/{n},Kettle {n},{n + 1}.99\n" for n in range(size))
    typist, program = (store.accounts.add(f"{name}{size}") for name in ("typist", "program"))
    http.headers["Authorization"] = f"Bearer {store.keys.create(program).token}"

    def command(*arguments: str) -> None:
        done = CliRunner().invoke(app, ["watch", *arguments, "--account", typist.name], file, catch_exceptions=False)
        assert done.exit_code == 0, done.stderr

    def get(path: str) -> None:
        http.get(path).raise_for_status()

    def ask(query: str) -> None:
        assert "errors" not in http.post("/graphql", json={"query": query}).json()

    costs = {
        "watch import": cost(lambda: command("import", "-")),
        "REST import": cost(lambda: http.post("/v1/watch-import", content=file).raise_for_status()),
    }
    typed, sent = (with_history(store, account.id, size) for account in (typist, program))
    return costs | {
        "watch list": cost(lambda: command("list")),
        "watch list --format table": cost(lambda: command("list", "--format", "table")),
        "watch export": cost(lambda: command("export")),
        "REST export": cost(lambda: get("/v1/watch-export")),
        "watch history": cost(lambda: command("history", typed)),
        "REST history": cost(lambda: get(f"/v1/watches/{sent}/history")),
        "REST page of 100": cost(lambda: get("/v1/watches?first=100&sort=name")),
        "GraphQL page of 100": cost(lambda: ask("{ watches(first: 100, sort: name) { nodes { id name price } } }")),
    }


def with_history(store: Store, account_id: int, points: int) -> str:
    watch = next(store.watches.all(account_id))
    with store.watches.editing(account_id, watch.id) as ledger:
        for n in range(points):
            point = WatchPoint(
                seen_at=now(), price=Decimal(n + 1), regular_price=None, currency="EUR", availability=None
            )
            ledger.add_point(point)
    return str(watch.id)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DEALSIFT_DATABASE_URL", None)
        os.environ["DEALSIFT_DATA_DIR"] = folder
        with Store(Settings.from_env()) as store:
            http = TestClient(create_app())
            _, small, large = (measure(size, store, http) for size in (WARM_UP, *SIZES))
    print(f"{'':28}{SIZES[0]:>9,}{SIZES[1]:>12,}  ratio")
    for name in small:
        print(f"{name:28}{small[name] * 1000:6.0f} ms{large[name] * 1000:9.0f} ms{large[name] / small[name]:7.1f}")


if __name__ == "__main__":
    main()
