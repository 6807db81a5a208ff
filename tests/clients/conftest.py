from pathlib import Path

import pytest

from tests.support.site import Reply

LISTING = Path(__file__).parents[2] / "examples" / "listing.html"


@pytest.fixture
def shop(site):
    """The address of a catalogue of three pages, six products each. The last one's next link leads back."""
    for number, following in ((1, 2), (2, 3), (3, 2)):
        html = LISTING.read_text("utf-8").replace('"?page=2">Next', f'"?page={following}">Next')
        html = html.replace('<a href="?page=2">2</a> <a href="?page=3">3</a>', "").replace("<strong>1</strong>", "")
        html = html.replace('href="/p/', f'href="/p/{number}-').replace("£44.25", f"£4{number}.25")
        site.pages[f"/coffee/?page={number}"] = Reply(html.encode())
    return f"{site.url}/coffee/?page=1"
