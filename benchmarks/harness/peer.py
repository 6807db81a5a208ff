"""The peer of the analysis: extruct, reading only the markup that shops use."""

from typing import Any

import extruct


def read_markup(html: bytes | str, url: str | None = None) -> dict[str, Any]:
    syntaxes = ["json-ld", "microdata", "opengraph"]
    return extruct.extract(html, base_url=url, syntaxes=syntaxes, uniform=True, errors="ignore")
