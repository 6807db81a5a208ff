"""Small pages of each kind, from as many made-up sites as a test needs."""

import json
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest

needs_spacy = pytest.mark.skipif(not (find_spec("spacy") and find_spec("en_core_web_sm")), reason="no spaCy model")
needs_wordnet = pytest.mark.skipif(not Path("/usr/share/wordnet/data.noun").exists(), reason="no WordNet")

GOODS = ["Steel Kettle", "Oak Cutting Board", "Linen Apron", "Glass Teapot", "Copper Saucepan", "Stone Mortar"]
PROSE = (
    "The council met in London on Monday to discuss the bridge. Residents said that the repairs, which began in "
    "January, have taken too long, and the mayor promised to answer their letters. "
)


def frame(body, *, language="en", head=""):
    return f"""<!doctype html><html lang="{language}"><head><meta charset="utf-8">{head}</head><body>
        <header><a href="/">Home</a> <a href="/about">About</a></header><main>{body}</main></body></html>"""


def detail(name="Orvell Steel Kettle", price="$49.00", *, buy="Add to cart", language="en", after=""):
    body = f'<div><h1>{name}</h1><img src="/a.jpg"><p class="price">{price}</p><button>{buy}</button></div>'
    return frame(body + after, language=language, head=f"<title>{name}</title>")


def cards(offers):
    items = "".join(
        f'<li class="card"><a href="/p/{n}"><img src="/{n}.jpg">{name}</a> <span class="price">{price}</span></li>'
        for n, (name, price) in enumerate(offers)
    )
    return f"<ul>{items}</ul>"


def listing(offers=None, *, heading="Kitchen", language="en", head=""):
    offers = offers or [(name, f"${12 + 7 * n}.50") for n, name in enumerate(GOODS)]
    banner = '<p class="banner">Free delivery on orders over $75</p>'
    return frame(f"{banner}<h1>{heading}</h1>{cards(offers)}", language=language, head=head)


def article(text=PROSE * 3 + "The work will cost $250,000.", *, heading="Bridge repairs drag on", language="en"):
    return frame(f"<article><h1>{heading}</h1><p>{text}</p></article>", language=language)


def write_labelled(folder, sites):
    """A detail page, a listing and an article from each site; gives the file of their labels."""
    folder.mkdir(parents=True, exist_ok=True)
    chance, rows = Random(0), []
    for number in range(sites):
        brand = f"Brand{'abcdefghijklmnopqrstuvwxyz'[number]}"
        offers = [(f"{brand} {name}", f"{chance.randrange(5, 70)}.99") for name in GOODS]
        shown = [(name, f"${price}") for name, price in offers]
        for kind, path, html, labels in (
            ("product", "p/1234", detail(*shown[0], after=cards(shown[1:4])), {"price": offers[0][1]}),
            ("listing", "kitchen", listing(shown), {"offers": [{"name": n, "price": p} for n, p in offers]}),
            ("other", "news/bridge", article(), {}),
        ):
            (folder / f"{kind}{number}.html").write_text(html, "utf-8")
            url = f"https://www.shop{number}.example/{path}"
            rows.append({"file": f"{kind}{number}.html", "kind": kind, "url": url, **labels})
    (folder / "labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder / "labels.jsonl"
