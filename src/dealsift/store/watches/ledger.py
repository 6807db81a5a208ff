"""One watch, locked for one transaction: its check, history, kit and alert are saved together or not at all."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from datetime import datetime
from decimal import Decimal

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from dealsift.store.tables import accounts
from dealsift.store.watches.records import DeliveryState, Watch, WatchPoint
from dealsift.store.watches.rows import HELD_COLUMNS, no_such_watch, possible_id, read_held, row_of
from dealsift.store.watches.tables import (
    alerts,
    deliveries,
    watch_notes,
    watch_patterns,
    watch_points,
    watches,
    webhooks,
)

_NAMES = [each.name for each in fields(WatchPoint)]
_WATCH = bindparam("watch", type_=watches.c.id.type)
# Built once: a round runs each of these for every watch.
HELD = select(*HELD_COLUMNS).where(watches.c.id == _WATCH, watches.c.account_id == bindparam("account"))
_NOTE = select(watch_notes.c.note).where(watch_notes.c.watch_id == _WATCH, watch_notes.c.subject == bindparam("about"))
KIT = (
    select(watch_patterns).where(watch_patterns.c.watch_id == _WATCH).order_by(watch_patterns.c.learnt_at.desc(), "id")
)
_POINTS = (
    select(*(watch_points.c[name] for name in _NAMES))
    .where(watch_points.c.watch_id == _WATCH, ~watch_points.c.is_retracted)
    .order_by(watch_points.c.id.desc())
)
_LAST_POINT = _POINTS.limit(1)
_LOCKED = HELD.with_for_update()
_SAVE = update(watches).where(watches.c.id == _WATCH)
_ADD_POINT, _ADD_PATTERN, _ADD_NOTE = (
    insert(watch_points),
    insert(watch_patterns).returning(watch_patterns.c.id),
    insert(watch_notes),
)
_DROP_NOTE = delete(watch_notes).where(watch_notes.c.watch_id == _WATCH, watch_notes.c.subject == bindparam("about"))


def read_points(connection: Connection, watch_id: int, limit: int | None = None) -> list[WatchPoint]:
    """The latest, oldest first."""
    rows = connection.execute(_LAST_POINT if limit == 1 else _POINTS.limit(limit), {"watch": watch_id}).all()
    return [WatchPoint(**row._asdict()) for row in reversed(rows)]


def read_note(connection: Connection, watch_id: int, subject: str) -> str | None:
    note: str | None = connection.scalar(_NOTE, {"watch": watch_id, "about": subject})
    return note


class Ledger:
    def __init__(self, connection: Connection, account_id: int, watch_id: int) -> None:
        self._connection = connection
        self._own = {"watch": possible_id(watch_id)}
        self._id = watch_id
        if (row := connection.execute(_LOCKED, self._own | {"account": account_id}).first()) is None:
            raise no_such_watch(watch_id)
        self.held = read_held(row)

    def save(self, watch: Watch, memory: str | None, *, is_check: bool) -> None:
        """A check also takes the watch out of its batch, and outdates every check that is under way."""
        checked = {"revision": self.held.revision + 1, "batch": None} if is_check else {}
        self._connection.execute(_SAVE, self._own | row_of(watch) | {"memory": memory} | checked)

    def note(self, subject: str) -> str | None:
        return read_note(self._connection, self._id, subject)

    def keep_note(self, subject: str, note: str) -> None:
        self._connection.execute(_DROP_NOTE, self._own | {"about": subject})
        self._connection.execute(_ADD_NOTE, {"watch_id": self._id, "subject": subject, "note": note})

    def points(self, limit: int | None = None) -> list[WatchPoint]:
        return read_points(self._connection, self._id, limit)

    def add_point(self, point: WatchPoint, pattern_id: int | None) -> None:
        self._connection.execute(_ADD_POINT, {"watch_id": self._id, "pattern_id": pattern_id, **asdict(point)})

    def pattern_id(self, pattern: str) -> int | None:
        return next((row.id for row in self._connection.execute(KIT, self._own) if row.pattern == pattern), None)

    def learn(self, pattern: str, moment: datetime) -> int:
        """Put the pattern at the head of the kit."""
        values = {"learnt_at": moment, "is_rejected": False}
        if known := self.pattern_id(pattern):
            self._connection.execute(update(watch_patterns).where(watch_patterns.c.id == known).values(values))
            return known
        added = self._connection.execute(_ADD_PATTERN, {"watch_id": self._id, "pattern": pattern, **values})
        return int(added.scalar_one())

    def reject(self, pattern_id: int | None, price: Decimal) -> None:
        """The pattern read a wrong price: retire it, hide what it read, and hold back the alerts not yet sent."""
        points = watch_points.c
        read = points.pattern_id == pattern_id if pattern_id else points.pattern_id.is_(None) & (points.price == price)
        hiding = update(watch_points).where(points.watch_id == self._id, read).values(is_retracted=True)
        if moments := self._connection.scalars(hiding.returning(points.seen_at)).all():
            raised = select(alerts.c.id).where(alerts.c.watch_id == self._id, alerts.c.raised_at >= min(moments))
            unsent = update(deliveries).where(deliveries.c.alert_id.in_(raised), deliveries.c.due_at.is_not(None))
            self._connection.execute(unsent.values(state=DeliveryState.CANCELLED, due_at=None))
        self._connection.execute(update(watch_patterns).filter_by(id=pattern_id).values(is_rejected=True))

    def restore(self, price: Decimal) -> None:
        """Bring back what a rejected pattern read, if this is the last price that it read."""
        points = watch_points.c
        hidden = select(points.pattern_id, points.price).where(points.watch_id == self._id, points.is_retracted)
        last = {row.pattern_id: row.price for row in self._connection.execute(hidden.order_by(points.id))}
        if right := [pattern_id for pattern_id, read in last.items() if read == price and pattern_id]:
            showing = update(watch_points).where(points.watch_id == self._id, points.pattern_id.in_(right))
            self._connection.execute(showing.values(is_retracted=False))
            trusting = update(watch_patterns).where(watch_patterns.c.id.in_(right))
            self._connection.execute(trusting.values(is_rejected=False))

    def is_the_owners(self) -> bool:
        return bool(self._connection.scalar(select(accounts.c.is_owner).filter_by(id=self.held.account_id)))

    def webhook_names(self) -> list[str]:
        return list(self._connection.scalars(select(webhooks.c.name).filter_by(account_id=self.held.account_id)))

    def raise_alert(self, body: str, moment: datetime, channels: Sequence[str]) -> int:
        account = {"account_id": self.held.account_id}
        alert = {"watch_id": self._id, "raised_at": moment, "body": body}
        alert_id: int = self._connection.execute(insert(alerts).returning(alerts.c.id), account | alert).scalar_one()
        if channels:
            pending = {"alert_id": alert_id, "state": DeliveryState.PENDING, "due_at": moment}
            self._connection.execute(insert(deliveries), [account | pending | {"channel": each} for each in channels])
        return alert_id
