"""The store's front door."""

from typing import Self

from dealsift.settings import Settings
from dealsift.store.accounts import Accounts
from dealsift.store.database import Database
from dealsift.store.deals.catalogue import Deals
from dealsift.store.keys import ApiKeys
from dealsift.store.location import database_url
from dealsift.store.schema import migrate
from dealsift.store.setup_links import SetupLinks
from dealsift.store.sign_in.passwords import Passwords
from dealsift.store.sign_in.sessions import Sessions
from dealsift.store.watches.batches import Batches
from dealsift.store.watches.catalogue import Watches
from dealsift.store.watches.outbox import Outbox
from dealsift.store.watches.webhooks import Webhooks
from dealsift.store.work.crawls import Crawls
from dealsift.store.work.hosts import Hosts
from dealsift.store.work.lessons import Lessons
from dealsift.store.work.workers import Workers


class Store:
    """Opens the database, creating or upgrading it as needed. Calls block, and threads may share one store."""

    def __init__(self, settings: Settings) -> None:
        self._database = Database(database_url(settings))
        migrate(self._database)
        self.accounts = Accounts(self._database)
        self.deals = Deals(self._database)
        self.keys = ApiKeys(self._database)
        self.passwords = Passwords(self._database)
        self.sessions = Sessions(self._database)
        self.setup_links = SetupLinks(self._database)
        self.crawls = Crawls(self._database)
        self.hosts = Hosts(self._database)
        self.lessons = Lessons(self._database)
        self.workers = Workers(self._database)
        self.watches = Watches(self._database)
        self.batches = Batches(self._database)
        self.outbox = Outbox(self._database)
        self.webhooks = Webhooks(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def ping(self) -> None:
        """Raise `StoreError` unless the database answers."""
        self.accounts.owner()
