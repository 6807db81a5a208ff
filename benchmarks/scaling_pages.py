"""Pages that grow in one way each. A shape is a frame with a gap, and the unit that is repeated to fill it.

In a unit, `@n` stands for its number and `@w` for a word that no other unit has.
"""

from dataclasses import dataclass

_LETTERS = str.maketrans("0123456789", "abcdefghij")
_BOX = "<h1>Copper Kettle</h1><p class=price>$49.00</p><button>Add to cart</button>"
_LINK = "<a href='/p/@n'>Kettle @w</a>"
_PRICE = "<s>$@n9.00</s><span>$@n.50</span>"
_CARD = f"<li class=tile><a href='/p/@n'><img src='/@n.jpg'></a><h3>{_LINK}</h3>{_PRICE}</li>"
_JSON_LD = _BOX + "<script type='application/ld+json'>{}</script>"
_PRODUCT = '{"@type":"Product","name":"Copper Kettle",'
_OFFER = '{"@type":"Offer","sku":"@w","name":"@w","price":"@n.50","priceCurrency":"USD"},'
_IN_BOX = "<h1>Copper Kettle</h1>{}<p class=price>$49.00</p><button>Add to cart</button>"
_SEARCH = "<form action=/search><input name=q>{}<button>Search</button></form>"


@dataclass(frozen=True)
class Shape:
    frame: str
    unit: str
    kind: str | None = None
    """A listing's units are its products, and all must be found."""
    has_forms: bool = False
    second_unit: str = ""
    """For a second gap, which takes half of the page. It shows a cost that is the product of two counts."""

    def page(self, size: int) -> tuple[bytes, int]:
        """The page, of at most this many bytes, and the count of its units."""
        body, fillings = self.frame, [self.unit, self.second_unit] if self.second_unit else [self.unit]
        for unit in fillings:
            units = _repeated(unit, (size - len(self.frame) - 100) // len(fillings))
            body = body.replace("{}", "".join(units), 1)
        head = "<!doctype html><html lang=en><meta charset=utf-8><title>Copper Kettle</title>"
        return (head + body).encode(), len(units)


def _repeated(unit: str, size: int) -> list[str]:
    if "@n" not in unit and "@w" not in unit:
        return [unit] * (size // len(unit.encode()))
    units: list[str] = []
    while True:
        number = str(len(units) + 1)
        written = unit.replace("@n", number).replace("@w", number.translate(_LETTERS))
        if (size := size - len(written.encode())) < 0:
            return units
        units.append(written)


SHAPES = {
    "grid": Shape("<ul>{}</ul>", _CARD, "listing"),
    "rows of four": Shape(
        "{}",
        "<ul class=row>"
        + "".join(_CARD.replace("@n", f"@n{n}").replace("@w", f"@w{'wxyz'[n]}") for n in range(4))
        + "</ul>",
    ),
    "table of products": Shape("<table>{}</table>", f"<tr><td>{_LINK}</td><td>{_PRICE}</td></tr>", "listing"),
    "dl of products": Shape("<dl>{}</dl>", f"<dt>{_LINK}</dt><dd>{_PRICE}</dd>", "listing"),
    "flat run of products": Shape("<div>{}</div>", f"<h3>{_LINK}</h3><p>Made to last.</p><p>{_PRICE}</p>", "listing"),
    "products in loose text": Shape("<div>{}</div>", f"{_LINK} $@n.50<br>", "listing"),
    "one product repeated": Shape("<ul>{}</ul>", _CARD.replace("@n", "1").replace("@w", "a")),
    "one name, many links": Shape("<ul>{}</ul>", _CARD.replace("@w", "a")),
    "one link, many names": Shape("<ul>{}</ul>", _CARD.replace("/p/@n", "/p/1")),
    "unlike cards": Shape("<ul>{}</ul>", f"<x-@w class=@w><h3 class=h@w>{_LINK}</h3><b class=p@w>$@n.50</b></x-@w>"),
    "many small grids": Shape(
        "{}", f"<section><h2>Range @w</h2><ul>{_CARD}{_CARD.replace('@n', '@n0')}</ul></section>"
    ),
    "related products": Shape(_BOX + "<h2>You may also like</h2><ul>{}</ul>", _CARD),
    "one huge card": Shape(
        f"<ul>{_CARD.replace('@', '1') * 12}<li class=tile>{{}}</li></ul>", f"<p>{_LINK}</p><b>Sale</b>"
    ),
    "empty elements": Shape(_IN_BOX, "<i></i>"),
    "paragraphs": Shape(_IN_BOX, "<p>The @w kettle is made to last, and it boils a litre in two minutes.</p>"),
    "one long line": Shape(_IN_BOX, "kettle @w "),
    "one long word": Shape(_IN_BOX, "k"),
    "white space": Shape(_IN_BOX, " \r\n\t\xa0"),
    "entities": Shape(_IN_BOX, "&amp;&#x20ac;&notit;&"),
    "Chinese text": Shape(_IN_BOX, "铜水壶价格@n元，"),
    "long heading": Shape("<h1>{}</h1><p class=price>$49.00</p>", "Kettle @w "),
    "long title": Shape("<meta property=og:title content='{}'>" + _BOX, "Kettle @w - "),
    "headings": Shape(_IN_BOX, "<h1>Kettle @w</h1><p>$@n.50</p>"),
    "nested divs": Shape(_IN_BOX, "<div>"),
    "nested amounts": Shape(_IN_BOX, "<div class=price>$@n.50"),
    "nested cards": Shape("{}", f"<div class=tile><h3>{_LINK}</h3>{_PRICE}"),
    "nested tables": Shape(_IN_BOX, "<table><tr><td>$@n.50"),
    "deep, then wide": Shape(_BOX + "<div class=a>" * 400 + "<ul>{}</ul>", _CARD),
    "many deep branches": Shape(_IN_BOX, "<div>" * 100 + f"{_LINK} $@n.50" + "</div>" * 100),
    "unclosed formatting": Shape(_IN_BOX, "<p><b class=@w>x"),
    "misnested tags": Shape(_IN_BOX, "<a href=/@n><div><b></a></i></p>"),
    "digits": Shape(_IN_BOX, "1234567890"),
    "digits after a sign": Shape(_IN_BOX.replace("{}", "${}"), "1,234."),
    "spaced groups": Shape(_IN_BOX, "123 "),
    "spaced groups after letters": Shape(_IN_BOX, "a123 456 "),
    "a digit an element": Shape(_IN_BOX, "<b>1</b>"),
    "a group an element": Shape(_IN_BOX.replace("{}", "<p class=price>$1{}</p>"), "<b>,</b><b>234</b>"),
    "separators": Shape(_IN_BOX, ".,-'"),
    "signs": Shape(_IN_BOX, "$€ £"),
    "amounts in a line": Shape(_IN_BOX, "$@n.50 "),
    "one amount repeated": Shape(_IN_BOX, "<p class=price>$49.00</p>"),
    "ranges": Shape(_IN_BOX, "from $@n.00 - "),
    "former prices": Shape(_IN_BOX, "<p>Was <s>$@n9.00</s> now <b>$@n.50</b>, save 10%</p>"),
    "hidden amounts": Shape(_IN_BOX, "<p hidden style='display:none'>$@n.50</p>"),
    "options": Shape(_IN_BOX.replace("{}", "<select name=size>{}</select>"), "<option value=@n>Size @w - $@n.50"),
    "pickers": Shape(_IN_BOX, "<select name=@w><option>Red<option disabled>Blue - sold out</select>"),
    "radio buttons": Shape(_IN_BOX, "<input type=radio name=size id=@w><label for=@w>Size @w $@n.50</label>"),
    "buy buttons": Shape(_IN_BOX, "<form action=/cart/add><button disabled>Add to cart</button></form>"),
    "stock notices": Shape(_IN_BOX, "<p class=stock>Out of stock</p><p>In stock</p>"),
    "labelled codes": Shape(_IN_BOX, "<p>SKU: @w-@n Brand: @w EAN: @n Offer ends 3 May 2031</p>"),
    "table rows": Shape(_BOX + "<table><tr><th>Part<th>Price{}</table>", "<tr><td>@w<td>@n.50"),
    "table cells": Shape(_BOX + "<table><tr><th>Price<tr>{}</table>", "<td>$@n.50"),
    "links": Shape(_IN_BOX, _LINK),
    "pager links": Shape(
        f"<ul>{_CARD.replace('@', '1') * 12}</ul><nav class=pagination>{{}}</nav>",
        "<a href='?page=@n'>@n</a><a href='?p=@n'>Next</a>",
    ),
    "long link": Shape(_BOX + "<link rel=canonical href='/p?{}'>", "@w=@n&"),
    "images": Shape(_IN_BOX, "<img src=/@n.jpg alt='Copper Kettle' width=@n>"),
    "long srcset": Shape(_IN_BOX.replace("{}", "<img alt='Copper Kettle' srcset='{}'>"), "/@n.jpg @nw, "),
    "attributes": Shape("<h1>Copper Kettle</h1><p class=price {}>$49.00</p>", "data-@w=@n "),
    "price attributes": Shape("<h1>Copper Kettle</h1>{}<button>Add to cart</button>", "<i data-price=@n.50></i>"),
    "classes": Shape("<h1>Copper Kettle</h1><div class='{}'><p>$49.00</p><p>$59.00</p></div>", "price-@w "),
    "long class over amounts": Shape("<h1>Copper Kettle</h1><div class='{}'>" + "<p>$49.00</p>" * 300, "aB@w "),
    "long inline style": Shape("<h1>Copper Kettle</h1><p style='{}'>$49.00</p>", "font-size:@npx;"),
    "meta tags": Shape("{}" + _BOX, "<meta property=og:@w content=@n>"),
    "style rules": Shape("<style>{}</style>" + _BOX, ".price.@w{display:none}.@w .price{text-decoration:line-through}"),
    "style sheets with amounts": Shape(_IN_BOX, "<style>.@w .price{display:none}</style><p class=price>$@n.50</p>"),
    "unclosed style rules": Shape("<style>{}</style>" + _BOX, ".price display:none /* line-through "),
    "long selector": Shape("<style>{}.price{display:none}</style>" + _BOX, ".@w,div "),
    "JSON-LD offers": Shape(_JSON_LD.replace("{}", _PRODUCT + '"offers":[{}0]}'), _OFFER),
    "JSON-LD variants": Shape(
        _JSON_LD.replace("{}", _PRODUCT + '"hasVariant":[{}0]}'), f'{{"name":"@w","offers":[{_OFFER}0]}},'
    ),
    "JSON-LD products": Shape(_JSON_LD.replace("{}", "[{}0]"), f'{_PRODUCT}"url":"/p/@n","offers":[{_OFFER}0]}},'),
    "JSON-LD nesting": Shape(_JSON_LD, '{"a":['),
    "JSON-LD digits": Shape(_JSON_LD.replace("{}", _PRODUCT + '"offers":{"price":{}}}'), "1234567890"),
    "broken JSON-LD": Shape(_JSON_LD.replace("{}", '{"a":{}'), '"x" , { [ '),
    "broken JSON-LD scripts": Shape(_IN_BOX, "<script type=application/ld+json>{'name':'@w' 'price':@n,,}</script>"),
    "cards with JSON-LD": Shape(
        "<ul>{}</ul>",
        _CARD
        + '<script type=application/ld+json>{"@type":"Product",'
        + f'"name":"Kettle @w","url":"/p/@n","offers":[{_OFFER}0]}}</script>',
    ),
    "microdata offers": Shape(
        f"<div itemscope itemtype=//schema.org/Product>{_BOX}{{}}",
        "<p itemprop=offers itemscope><b itemprop=price>@n.50</b></p>",
    ),
    "nested microdata": Shape(_BOX + "<div itemscope>{}", "<div itemprop=name>Kettle @w "),
    "microdata references": Shape(
        _BOX + "<div id=all>{}</div>", "<i itemscope itemref=all></i><b itemprop=name>@w</b>"
    ),
    "prices in a script": Shape("<h1>Copper Kettle</h1><script>p={variants:[{}]}</script>", '{"id":@n,"price":@n50},'),
    "variants in a script": Shape(
        _BOX + '<script>p={"variants":[{}0]}</script>', '{"id":@n,"title":"@w","price":@n50,"available":true},'
    ),
    "unclosed lists in a script": Shape(_BOX + "<script>{}</script>", '"variants":[{"price":"@n","sku":"'),
    "streamed parts": Shape(_IN_BOX, "<template id=B:@n></template><div hidden id=S:@n><p>$@n.50</p></div>"),
    "forms": Shape("{}", _SEARCH.replace("{}", "<input name=@w>"), has_forms=True),
    "form controls": Shape(_SEARCH, "<label for=@w>@w</label><input id=@w name=@w>", has_forms=True),
    "form radios": Shape(_SEARCH, "<label><input type=radio name=size value=@n>@w</label>", has_forms=True),
    "form options": Shape(_SEARCH.replace("{}", "<select name=size>{}</select>"), "<option>@w", has_forms=True),
    "forms by reference": Shape("{}", "<form id=@w></form><input form=@w name=q>", has_forms=True),
}
_AMOUNTS, _WORDS, _GRID = "<p>$@n.50</p>", "kettle @w ", "<ul>{}</ul>"
_OFFERS = "<script type=application/ld+json>" + _PRODUCT + '"offers":[{}0]}</script>'
_PAIRS = {
    "offers and amounts": (_OFFERS + _IN_BOX, _OFFER, _AMOUNTS),
    "offers and options": (_OFFERS + _IN_BOX.replace("{}", "<select>{}</select>"), _OFFER, "<option>@w"),
    "offers and a long name": (_OFFERS.replace('"Copper Kettle"', '"{}"') + _BOX, _WORDS, _OFFER),
    "products and a long heading": (
        "<h1>{}</h1><p>$49.00</p><script type=application/ld+json>[{}0]</script>",
        _WORDS,
        f'{_PRODUCT}"offers":[{_OFFER}0]}},',
    ),
    "long class and amounts": ("<h1>Copper Kettle</h1><div class='{}'>{}</div>", "price-@w ", _AMOUNTS),
    "long class and loose amounts": ("<h1>Copper Kettle</h1><div class='{}'>{}</div>", "price-@w ", "$@n.50<br>"),
    "long class and cards": ("<ul class='{}'>{}</ul>", "tile-@w ", _CARD),
    "attributes and amounts": ("<h1>Copper Kettle</h1><div {}>{}</div>", "data-@w=@n ", _AMOUNTS),
    "long base and cards": ("<base href='https://shop.example/{}/'>" + _GRID, "@w", _CARD.replace("'/", "'")),
    "long address and links": ("<link rel=canonical href='/{}'>" + _BOX + _GRID, "@w/", _CARD),
    "long title and cards": ("<meta property=og:title content='{}'>" + _GRID, _WORDS, _CARD),
    "long heading and cards": ("<h2>{}</h2>" + _GRID, _WORDS, _CARD),
    "cards and pager links": (_GRID + "<nav class=pagination>{}</nav>", _CARD, "<a href='?page=@n'>@n</a>"),
    "style rules and classes": (
        "<style>{}</style><h1>Copper Kettle</h1><p class='{}'>$49.00</p>",
        "div .@w{text-decoration:line-through}",
        "@w ",
    ),
    "sibling rule and amounts": (
        "<style>h2 ~ p ~ .a,p:nth-last-child(1) ~ .a,:has(h2) .a{text-decoration:line-through}</style>"
        + _IN_BOX
        + "{}",
        "<p class=a>$@n.50</p>",
        "<p></p>",
    ),
    "empty elements and amounts": (_IN_BOX + "{}", "<i></i>", _AMOUNTS),
    "buttons and amounts": (_IN_BOX + "{}", "<button>Add to cart</button>", _AMOUNTS),
    "referred text and items": (_BOX + "<p id=a itemprop=name>{}</p>{}", _WORDS, "<i itemscope itemref=a></i>"),
}
SHAPES |= {name: Shape(frame, unit, second_unit=second) for name, (frame, unit, second) in _PAIRS.items()}
_WRAPPERS = {
    "headings": "<h1><span>",
    "properties": "<div itemprop=name>",
    "lists": "<dl class=specs><dt>Size<dd>",
    "cards": f"<div class=tile>{_LINK}<b>$5.50</b>",
    "labels": "<label class=btn role=button><input type=radio name=size>",
}
SHAPES |= {
    f"text in nested {name}": Shape(f"{_BOX}<div itemscope>{wrapper * 200}{{}}", _WORDS)
    for name, wrapper in _WRAPPERS.items()
}
