"""A page as other tools would have saved it. A browser shows the same text, but for the spaces that a line for
each tag puts between inline elements.
"""

import gzip
import re
from codecs import BOM_UTF8
from functools import partial
from html.entities import codepoint2name
from itertools import zip_longest

import turbohtml
import turbohtml.detect  # Registers the codecs that browsers use.
from turbohtml.clean import CSSMinify

import dealsift
from dealsift.serialization import to_data
from dealsift.training.labels import read_labelled

# Comments and raw text, then tags, then text.
_PARTS = re.compile(
    r"""(?P<raw><!--.*?(?:-->|\Z)|<(?P<holder>script|style|textarea|pre|xmp|iframe|noembed|noframes)\b.*?(?:</(?P=holder)|\Z))"""
    r"""|(?P<tag></?[a-z](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+>)|(?P<text>[^<]+)""",
    re.DOTALL | re.IGNORECASE,
)
_NAME_OR_VALUE = re.compile(r"""=\s*(?:"[^"]*"|'[^']*'|[^\s>]*)|(?P<name>[a-z]+)""")
_BLOCK = re.compile(r"</?(?:div|p|ul|ol|li|dl|dt|dd|h[1-6]|table|tr|td|section|article|header|footer|nav)[\s>]", re.I)
_DECLARED_CHARSET = re.compile(r"<meta\b[^>]*charset[^>]*>|<\?xml[^>]*>", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n]+")
_TIGHTEST = turbohtml.Html(layout=turbohtml.Minify(minify_css=CSSMinify()))
_MAY_DIFFER = ("path", "confidence")
_LEGACY = ("windows-1252", "windows-1251", "windows-1250", "windows-1254", "euc-kr", "gb18030")


def as_text(body, encoding=None):
    label = turbohtml.parse(body, encoding=encoding, detect_encoding=True).encoding
    return body.decode(f"whatwg-{label}", "replace").removeprefix("\ufeff")


def _rewritten(html, **changes):
    return _PARTS.sub(lambda part: changes.get(part.lastgroup, str)(part[0]), html)


def _upper_case(tag):
    return _NAME_OR_VALUE.sub(lambda part: part[0].upper() if part["name"] else part[0], tag)


def _entities(text, also="[$%]|"):
    # References to 0x80-0x9f stand for other characters.
    return re.sub(also + r"[^\x00-\x9f]", lambda c: f"&{codepoint2name.get(ord(c[0]), f'#{ord(c[0])}')};", text)


def _minified(html):
    def raw(part):
        return "" if part.startswith("<!--") else part

    return _rewritten(html, raw=raw, text=lambda text: _SPACES.sub(" ", text))


def _pretty_printed(html):
    def tag(part):
        return f"\n    {part}\n    " if _BLOCK.match(part) else part

    return _rewritten(html, tag=tag, text=lambda text: re.sub(r"( [^ ]*) ", "\\1\n\t\t", text))


def _legacy(html):
    """In the first older encoding that has all its characters."""
    html = _DECLARED_CHARSET.sub("", html)
    for label in _LEGACY:
        try:
            return re.sub(r"(?i)^(\s*<!doctype[^>]*>)?", rf"\1<meta charset={label}>", html).encode(label)
        except UnicodeEncodeError:
            continue
    raise AssertionError("GB18030 has every character")


WAYS = {
    "UTF-8, undeclared": lambda html: _DECLARED_CHARSET.sub("", html).encode(),
    "UTF-8 with a byte-order mark": lambda html: BOM_UTF8 + html.encode(),
    "text with a byte-order mark": lambda html: "\ufeff" + html,
    "UTF-16": lambda html: html.encode("utf-16"),
    "an older encoding": _legacy,
    "CRLF": lambda html: re.sub(r"\r?\n", "\r\n", html),
    "minified": _minified,
    "pretty-printed": _pretty_printed,
    "minified, with its styles": lambda html: turbohtml.parse(html).serialize(_TIGHTEST),
    "a line for each tag": lambda html: _rewritten(html, tag="\n {}\n ".format),
    "upper-case tags": lambda html: _rewritten(html, tag=_upper_case),
    "entities": lambda html: _rewritten(html, text=_entities, tag=partial(_entities, also="")),
    "parsed and written again": lambda html: turbohtml.parse(html).html,
}


def train_pages(corpus, every):
    """The name, the text and the address of every so-manyth detail page and listing of the train split."""
    for page in read_labelled([corpus], "train")[::every]:
        if page.kind != "other":
            yield page.file.name, as_text(gzip.decompress(page.file.read_bytes()), page.encoding), page.url


def differences(html, url):
    """For each way that changes the answer, the first field that differs."""
    expected, found = _fields(html, url), {}
    for way, save in WAYS.items():
        fields = _fields(save(html), url)
        if fields != expected:
            found[way] = next(f"{a} became {b}" for a, b in zip_longest(expected, fields) if a != b)
    return found


def _fields(html, url):
    page = dealsift.analyze(html, url=url)
    products = [field for product in to_data(page.products) for field in product.items() if field[0] not in _MAY_DIFFER]
    return [("kind", page.kind), ("next", page.next_page), ("count", len(page.products)), *products]
