"""Checking and setting an account's password."""

from datetime import datetime

from sqlalchemy import delete, select, update

from dealsift.store.accounts import ACCOUNT_COLUMNS, Account, account_name
from dealsift.store.credentials import hash_password, hash_token, is_password
from dealsift.store.database import Database
from dealsift.store.errors import WrongPasswordError
from dealsift.store.sign_in.tables import web_sessions
from dealsift.store.sign_in.throttle import count_attempt, forget_attempts
from dealsift.store.tables import accounts, now


class Passwords:
    def __init__(self, database: Database) -> None:
        self._database = database

    def check(self, name: str, password: str, *, client: str, moment: datetime | None = None) -> Account:
        """The account, if this is its password. An unknown name takes as long, and fails alike."""
        name = account_name(name)
        statement = select(accounts.c.password_hash, *ACCOUNT_COLUMNS).where(accounts.c.name == name)
        with self._database.writing() as connection:
            count_attempt(connection, name, client, moment or now())
            row = connection.execute(statement).first()
        if not is_password(password, row.password_hash if row else None) or row is None:
            raise WrongPasswordError("the name or the password is wrong")
        with self._database.writing() as connection:
            forget_attempts(connection, name, client)
        return Account(*row[1:])

    def set(self, account: Account, password: str, *, keep_session: str = "") -> None:
        """This signs the account out of every other browser, and lifts the throttle on its name."""
        hashed = hash_password(password)
        others = (web_sessions.c.account_id == account.id) & (web_sessions.c.token_hash != hash_token(keep_session))
        with self._database.writing() as connection:
            connection.execute(update(accounts).where(accounts.c.id == account.id).values(password_hash=hashed))
            connection.execute(delete(web_sessions).where(others))
            forget_attempts(connection, account.name)
