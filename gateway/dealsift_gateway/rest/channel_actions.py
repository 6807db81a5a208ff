"""The REST operations on the channels that alerts go to."""

from dataclasses import dataclass

from dealsift.store.watches.records import Delivery
from dealsift.watch.channels import Channel, NewWebhook
from dealsift.watch.orders import WatchOrders
from dealsift_gateway.rest.watch_inputs import WebhookBody
from dealsift_gateway.watching.desk import WatchDesk


@dataclass(frozen=True, slots=True)
class ChannelList:
    channels: list[Channel]


def list_channels(orders: WatchOrders) -> ChannelList:
    """The account's webhooks, and the operator's channels."""
    return ChannelList(orders.channels.all())


def add_webhook(orders: WatchOrders, body: WebhookBody) -> NewWebhook:
    """Add a webhook. Its signing secret is shown only in this answer."""
    return orders.channels.add_webhook(body.name, body.url)


def remove_webhook(orders: WatchOrders, name: str) -> ChannelList:
    """Delete a webhook, and answer with the channels that are left."""
    orders.channels.remove_webhook(name)
    return list_channels(orders)


async def test_channel(desk: WatchDesk, name: str) -> Delivery:
    """Send a sample alert now, and say how it went."""
    return await desk.test_channel(name)
