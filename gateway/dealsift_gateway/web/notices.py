"""What a page says after an action. A link carries only the name, so nobody can put words in the app's mouth."""

from enum import Enum


class Notice(Enum):
    SIGNED_OUT = "You are signed out."
    SESSION_ENDED = "You were signed out, so nothing was done. Sign in to go on."
    PASSWORD_CHANGED = "Your password is changed, and your other browsers are signed out."
    KEY_REVOKED = "The key is revoked."
    CRAWL_CANCELLED = "The crawl is cancelled. What it found is kept."
    FOLLOWED = "You are following this page."
    KNOWN = "You were following this page already."
    FOUND = "Checked: the price is up to date."
    NOT_FOUND = "Checked, but no price could be read this time."
    SHOP_PAUSED = "Not checked: the shop has asked for a pause. Try again later."
    SAVED = "Saved."
    CORRECTED = "The price is corrected. Later checks look in the same place."
    CANDIDATE_GONE = "That amount is no longer on the page. Pick again."
    PAUSED = "Paused. Its history is kept."
    RESUMED = "Checks go on."
    REMOVED = "The watch is removed."
    GROUPED = "They are grouped."
    UNGROUPED = "The group is ended. Its watches stay."
    WEBHOOK_REMOVED = "The webhook is removed."

    @property
    def is_setback(self) -> bool:
        return self in (Notice.SESSION_ENDED, Notice.NOT_FOUND, Notice.SHOP_PAUSED, Notice.CANDIDATE_GONE)
