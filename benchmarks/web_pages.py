"""CPU time of the web app's pages for a large account, beside the same pages for a small one.

python benchmarks/web_pages.py
"""

import tempfile
import time
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from random import Random

from sqlalchemy import String, cast, insert, update
from starlette.testclient import TestClient

from dealsift.settings import Settings
from dealsift.store import Store
from dealsift.store.tables import now
from dealsift.store.watches.tables import watch_points, watches
from dealsift.watch.options import WatchOptions
from dealsift.watch.orders import WatchOrders
from dealsift_gateway.app import create_app
from dealsift_gateway.web.cookies import SESSION_COOKIE

PAGES = ("/watches", "/watches?sort=drop&q=kettle", "/watches/1", "/watches/1?range=week", "/groups")
ROUNDS = 7


def fill(store, settings, count, changes):
    """Groups of four, of which each two share a GTIN. No worker runs, so nothing is fetched."""
    chance = Random(0)
    many = [WatchOptions(url=f"https://s{n % 40}.example/kettle-{n}", group=f"Kettle {n // 4}") for n in range(count)]
    WatchOrders(store, store.accounts.owner().id, settings).add_many(many)
    prices = [Decimal(chance.randrange(4000, 9000)).scaleb(-2) for _ in range(changes)]
    start = now() - timedelta(hours=changes)
    points = [
        {"watch_id": 1, "seen_at": start + timedelta(hours=n), "price": price, "currency": "EUR"}
        for n, price in enumerate(prices)
    ]
    found = {"status": "found", "currency": "EUR", "price": prices[-1], "previous_price": prices[-2]}
    with store._database.writing() as connection:
        gtin = cast((watches.c.id - 1) // 8 + 1, String)
        connection.execute(update(watches).values(**found, sparkline=tuple(prices[-30:]), gtin=gtin, checked_at=now()))
        connection.execute(insert(watch_points), points)


def measure(count, changes):
    with tempfile.TemporaryDirectory() as folder, Store(settings := Settings(data_dir=Path(folder))) as store:
        fill(store, settings, count, changes)
        app = create_app(settings)
        http = TestClient(app, cookies={SESSION_COOKIE: store.sessions.open(store.accounts.owner())})
        for path in PAGES:
            times = []
            for _ in range(ROUNDS):
                began = time.process_time()
                http.get(path, follow_redirects=False).raise_for_status()
                times.append(1000 * (time.process_time() - began))
            yield min(times)
        app.state.runtime.storage.close()


if __name__ == "__main__":
    print("| Page | 48 watches, 50 changes | 10,000 watches, 100,000 changes | Ratio |\n|---|---|---|---|")
    for path, small, large in zip(PAGES, list(measure(48, 50)), list(measure(10_000, 100_000)), strict=True):
        print(f"| `{path}` | {small:.0f} ms | {large:.0f} ms | {large / small:.1f} |")
