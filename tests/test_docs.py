"""The docs, held to what the code does."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from dealsift.settings import Settings
from tests.support.command import run_dealsift

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "clients" / "README.md"]


def block_in_readme(language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]


def test_the_readmes_sample_is_real_output(monkeypatch):
    monkeypatch.chdir(ROOT)
    done = run_dealsift("extract", "examples/listing.html", "--format", "table", env={"COLUMNS": "100"})
    assert done.stdout.split() == block_in_readme("text").split()


def test_the_readmes_python_prints_what_its_comment_says(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    code = block_in_readme("python")
    exec(code)
    assert capsys.readouterr().out == code.rpartition("# ")[2]


def test_every_setting_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [each.name for each in fields(Settings) if f"DEALSIFT_{each.name.upper()}" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
