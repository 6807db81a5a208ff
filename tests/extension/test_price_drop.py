"""From the download to the chart, with nothing stood in for but the shop and the webhook's receiver."""

import base64
import hmac
import json
import queue

from tests.support.extension import pair, set_target
from tests.support.servers import PATIENCE
from tests.support.site import Reply
from tests.support.watches import product_page

SETTINGS = {"DEALSIFT_WATCH_INTERVAL": "1"}


def test_a_followed_price_drops_and_the_webhook_and_the_chart_say_so(chrome, server, store, account, site, tmp_path):
    price, checks, hooks = 49.90, queue.Queue(), queue.Queue()

    def shop(request):
        shown = price
        if "Chrome/" not in request.headers["User-Agent"]:
            checks.put(shown)
        return Reply(product_page(shown))

    site.pages |= {"/kettle": shop, "/hook": lambda request: (hooks.put(request), Reply())[1]}
    server.http.headers["Authorization"] = f"Bearer {store.keys.create(account).token}"
    secret = server.http.post("/v1/channels", json={"name": "home", "url": f"{site.url}/hook"}).json()["secret"]

    chrome.sign_in(server.url, account.name)
    pair(chrome.install(tmp_path))
    popup = chrome.follow(f"{site.url}/kettle")
    assert popup.inner_text("#price") == "€49.90"
    assert popup.is_hidden("#no-channel")
    assert set_target(popup, "45") == "You will be alerted at €45.00 or less."
    watch_page = popup.get_by_role("link", name="History and alerts").get_attribute("href")
    chrome.close_popup()
    assert hooks.empty()

    price = 39.90
    hook = hooks.get(timeout=PATIENCE)
    signed = f"{hook.headers['Webhook-Id']}.{hook.headers['Webhook-Timestamp']}.".encode() + hook.body
    signature = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert hook.headers["Webhook-Signature"] == f"v1,{base64.b64encode(signature).decode()}"
    alert = json.loads(hook.body)
    assert [alert[field] for field in ("kind", "url", "previousPrice", "price", "currency")] == [
        "below_target",
        f"{site.url}/kettle",
        "49.90",
        "39.90",
        "EUR",
    ]

    # Once a fourth check has asked for the lower price, two have been recorded after the one that found it.
    lower = 0
    while lower < 4:
        lower += checks.get(timeout=PATIENCE) == price
    [raised] = server.http.get("/v1/alerts").json()["alerts"]
    assert [(each["state"], each["attempts"]) for each in raised["deliveries"]] == [("sent", 1)]
    assert hooks.empty()

    chrome.tab.goto(watch_page)
    chart = chrome.tab.locator("svg.chart")
    assert "from €49.90 to €39.90" in chart.locator("desc").text_content()
    assert chart.locator("path.line:not(.sold-out)").bounding_box()["height"] > 20
    assert {"High €49.90", "Low €39.90", "Target €45.00"} <= set(chart.locator("text").all_text_contents())
