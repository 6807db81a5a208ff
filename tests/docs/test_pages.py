"""The manual's links, its list of pages and its settings."""

import re
from dataclasses import fields

import pytest

from dealsift.settings import Settings
from tests.docs.markdown import PAGES, ROOT, name_of


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8").partition("## Documentation")[2]
    assert [name for name in map(name_of, PAGES) if name != "README.md" and f"]({name})" not in readme] == []


def test_every_setting_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [each.name for each in fields(Settings) if f"DEALSIFT_{each.name.upper()}" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
