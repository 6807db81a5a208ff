"""A detail page around a buy box, and what is read from it."""

import json

import dealsift

NAME = "Orvell Steel Kettle"


def detail_page(box, *, language="en", offers=None, head="", before="", after="", heading=f"<h1>{NAME}</h1>"):
    if offers is not None:
        markup = json.dumps({"@type": "Product", "name": NAME, "offers": offers})
        head += f'<script type="application/ld+json">{markup}</script>'
    return f"""<!doctype html><html lang="{language}"><head><title>{NAME} | Hearthwick</title>{head}</head><body>
        {before}<header><a href="/">Hearthwick</a></header><main><div><img src="/kettle.jpg" alt="">{heading}
        <div>{box}<form><button class="add-to-cart">Add to cart</button></form></div></div>
        {after}</main></body></html>"""


def read(box, *, url="https://shop.example/p/kettle", hints=None, **parts):
    return dealsift.analyze(detail_page(box, **parts), url=url, kind="product", **(hints or {})).products[0]


def discarded(product):
    return {str(candidate.value): candidate.discarded_by for candidate in product.candidates if candidate.discarded_by}


def cards(count, heading=""):
    card = '<li><a href="/p/{0}"><img src="/{0}.jpg" alt="">Brenlow Toaster {0}</a><p class="price">$2{0}.00</p></li>'
    return f"<section>{heading}<ul>{''.join(map(card.format, range(count)))}</ul></section>"
