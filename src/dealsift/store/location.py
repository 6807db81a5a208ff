"""Where the database is."""

from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from dealsift.settings import Settings, SettingsError
from dealsift.store.errors import StoreError

FILE_NAME = "dealsift.db"
# The value is left out, since it may hold a password.
_BAD_URL = "DEALSIFT_DATABASE_URL must look like postgresql://user:password@host/database or sqlite:////path/to/file.db"


def database_url(settings: Settings) -> URL:
    """The database's URL, with the driver that we use. A SQLite file is created if it is missing."""
    if settings.database_url is None:
        return _sqlite_url((settings.data_dir or user_data_path("dealsift", appauthor=False)) / FILE_NAME)
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        raise SettingsError(_BAD_URL) from None
    if "@" in f"{url.host}{url.database}" and url.password:  # The driver's errors would print the password's rest.
        raise SettingsError("in DEALSIFT_DATABASE_URL, write a password's @ as %40, or give it in PGPASSWORD")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return _sqlite_url(Path(url.database))
    raise SettingsError(_BAD_URL)


def _sqlite_url(file: Path) -> URL:
    try:
        # SQLite would make it readable by every user of the machine.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)
    except OSError as error:
        raise StoreError(f"cannot create {file}: {error.strerror}; set DEALSIFT_DATA_DIR to another folder") from None
    return URL.create("sqlite", database=str(file.absolute()))
