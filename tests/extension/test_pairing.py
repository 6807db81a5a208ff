"""The download, and who can pair it. The last test stops the server."""

import io
import json
import zipfile
from importlib.metadata import version

import pytest

from dealsift_gateway.extension.archive import FILES
from tests.support.extension import pair
from tests.support.site import Reply
from tests.support.watches import product_page
from tests.support.web import Person, complaint


@pytest.fixture
def me(server, store, account):
    with Person(server.url, account, store.sessions.open(account)) as person:
        yield person


def download(person, browser, server):
    return zipfile.ZipFile(io.BytesIO(person.submit("/extension/download", browser=browser, server=server).content))


def live_keys(store, account):
    return [key for key in store.keys.all(account) if key.revoked_at is None]


@pytest.mark.parametrize(
    ("browser", "address", "origin", "page"),
    [
        ("chrome", "https://deals.example/", "https://deals.example:443", "/extension"),
        ("chrome", "http://[::1]:8000/prices/", "http://[::1]:8000", "/prices/extension"),
        ("firefox", "http://nas.example:8000/", "http://nas.example", "/extension"),
    ],
)
def test_a_download_reaches_its_own_server_alone(me, browser, address, origin, page):
    manifest = json.loads(download(me, browser, address).read("manifest.json"))
    assert manifest["homepage_url"] == address
    assert manifest["permissions"] == ["activeTab", "scripting", "storage"]
    assert manifest["host_permissions"] == [f"{origin}/*"]
    assert [script["matches"] for script in manifest["content_scripts"]] == [[origin + page]]
    assert not {"optional_host_permissions", "externally_connectable", "web_accessible_resources"} & manifest.keys()
    assert ("scripts" in manifest["background"]) == ("browser_specific_settings" in manifest) == (browser == "firefox")
    assert manifest["version"] == version("dealsift")


def test_a_download_holds_nothing_of_the_account(me, server, store):
    other = store.accounts.add("another")
    with Person(server.url, other, store.sessions.open(other)) as person:
        archives = [download(each, "chrome", "https://deals.example/") for each in (me, person)]
    mine, theirs = ({name: archive.read(name) for name in archive.namelist()} for archive in archives)
    assert mine == theirs
    assert mine.keys() == {path.relative_to(FILES).as_posix() for path in FILES.rglob("*.*")}


@pytest.mark.parametrize("address", ["", "https://*.example/", "ftp://deals.example/", "https://me:pw@deals.example/"])
def test_a_download_needs_a_plain_address(me, address):
    status, words = complaint(me.submit("/extension/download", browser="chrome", server=address))
    assert (status, "server's address" in words) == (422, True)


@pytest.mark.parametrize("path", ["/extension/download", "/extension/pair"])
def test_only_the_web_apps_own_page_can_download_or_pair(me, server, store, account, path):
    form = {"browser": "chrome", "server": "https://elsewhere.example/"}
    keys = live_keys(store, account)
    assert me.post(path, data=form).status_code == 403
    assert me.post(path, data={**form, "csrf": me.csrf()}, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert me.get(path, params=form, follow_redirects=False).status_code == 303
    assert server.http.post(path, data=form).status_code == 303
    assert live_keys(store, account) == keys


def test_the_life_of_a_pairing(chrome, server, store, account, site, tmp_path):
    site.pages["/kettle"] = Reply(product_page(49.90))
    kettle = f"{site.url}/kettle"
    chrome.sign_in(server.url, account.name)
    assert chrome.tab.get_by_role("button", name="Pair this browser").is_hidden()
    pairing_page = chrome.install(tmp_path)
    assert "Pair with your server" in chrome.press_button(kettle).inner_text("main")
    chrome.close_popup()

    pair(pairing_page)
    [key] = live_keys(store, account)
    token = chrome.in_background("chrome.storage.local.get()")["key"]["token"]
    assert (store.keys.authenticate(token), key.label) == (key, "Chrome extension")
    assert token not in pairing_page.content()
    pairing_page.reload()
    pairing_page.get_by_text("This browser is paired").wait_for()

    # A copy of the pairing page on another port meets no script, and a script put into a shop's tab is not obeyed.
    site.pages["/extension"] = Reply(pairing_page.content().encode())
    chrome.press_button(f"{site.url}/extension")
    assert chrome.tab.evaluate("globalThis.chrome?.runtime") is None
    from_a_shop = """async () => {
        const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
        const func = async () => [
            await chrome.runtime.sendMessage({ action: "pair", key: { token: "dsk_other" } }).catch(() => null) ?? null,
            await chrome.storage.local.get().catch(() => null),
        ];
        return (await chrome.scripting.executeScript({ target: { tabId: tab.id }, func }))[0].result;
    }"""
    assert chrome.in_background(from_a_shop) == [None, None]
    assert chrome.follow(kettle).inner_text("#price") == "€49.90"

    chrome.close_popup()
    chrome.tab.goto(f"{server.url}/keys")
    chrome.tab.once("dialog", lambda question: question.accept())
    chrome.tab.get_by_role("button", name="Revoke Chrome extension").click()
    chrome.tab.get_by_text("No API keys").wait_for()
    popup = chrome.press_button(kettle)
    assert "key was revoked" in popup.inner_text("main")
    with chrome.context.expect_page() as opened:
        popup.get_by_role("link", name="Pair again").evaluate("link => setTimeout(() => link.click())")
    pair(opened.value)
    assert chrome.press_button().inner_text("#price") == "€49.90"

    store.keys.set_rate_limit(live_keys(store, account)[0].id, 1)
    chrome.press_button()
    assert "limited to 1 requests a minute" in chrome.press_button().inner_text("main")

    server.stop()
    assert "Your server is not answering" in chrome.press_button().inner_text("main")
