"""The template behind an address: `/item/blue-mug-12.html` and `/item/red-cup-7.html` have the same shape."""

import re

_NAMED_FOLDERS = 2
_WORD = re.compile(r"[a-zA-Z]{1,20}(?:[-_][a-zA-Z]{1,20})?")
_DIGIT = re.compile(r"\d")
_EXTENSION = re.compile(r"\.[a-z]{2,5}$")
# One script serves every page, and these say which.
_ROUTING = frozenset({"route", "controller", "main_page", "dispatch", "action", "view", "option", "module", "cl"})


def shape_of(url: str) -> str:
    address, _, query = url.partition("?")
    *folders, last = address.rstrip("/").split("/")[3:] or [""]
    parts = [each if at < _NAMED_FOLDERS and _WORD.fullmatch(each) else "*" for at, each in enumerate(folders)]
    if not query:
        return "/".join([*parts, _leaf(last)])
    pairs = (each.partition("=") for each in query.split("&"))
    names = {f"{name}={value[:40]}" if name in _ROUTING else _DIGIT.sub("", name[:20]) for name, _, value in pairs}
    script = last if _WORD.fullmatch(_EXTENSION.sub("", last)) and "." in last else _leaf(last)
    return f"{'/'.join([*parts, script])}?{'&'.join(sorted(names))}"


def section_of(shape: str) -> str:
    return shape.partition("/")[0] if "/" in shape else ""


def _leaf(name: str) -> str:
    extension = found[0] if (found := _EXTENSION.search(name)) else ""
    return name and ("#" if _DIGIT.search(name) else "*") + extension
