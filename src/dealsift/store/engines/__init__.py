"""How each database is connected to, and how long it is waited for."""

LOCK_WAIT_SECONDS = 30
