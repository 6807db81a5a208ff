"""What a page says after an action. A link carries only the name, so nobody can put words in the app's mouth."""

from enum import Enum


class Notice(Enum):
    SIGNED_OUT = "You are signed out."
    PASSWORD_CHANGED = "Your password is changed, and your other browsers are signed out."
    KEY_REVOKED = "The key is revoked."
    CRAWL_CANCELLED = "The crawl is cancelled. What it found is kept."
