"""The many spellings of a product's link, reduced to what names the product."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from dealsift_core.urls import host_of

SESSION_NAME = r"[\w.-]*sess(?:ion)?_?id|oscsid|zenid|cfid|cftoken|force_sid"
SESSION_IN_PATH = r";\w*sess\w*=[^/]*|/\(S\(\w+\)\)|/(?:sid|sess(?:ion)?(?:_?id)?)[/=-](?=\w*\d)\w{16,}"
# Campaigns, clicks and sessions: these never say which product is meant.
_TRACKING = re.compile(
    r"(utm|pk|mtm|mc|pd_rd|pf_rd|itm|hsa)_.*|.*clid|[gw]braid|gad_.*|srsltid|_(ga|gl|pos|sid|ss|psq|fid|v)|spm|scm"
    rf"|pr_(prod_strat|rec_id|rec_pid|ref_pid|seq)|ref_|referr?er|aff(iliate)?_?id|queryid|{SESSION_NAME}",
    re.IGNORECASE,
)
# These mostly say how the visitor came, but on some sites they name the product.
_CONTEXT = re.compile(
    r"q|s|query|search.*|highlight|keywords?|term|c?path|cat(egory)?_?(id)?|cgid|collection|manufacturer_id|page|start|offset"
    r"|limit|sort.*|order.*|pos(ition)?|rank|index|from|source|src|ref|tag|list|sid|session|token|qid|sr",
    re.IGNORECASE,
)
_PATH_NOISE = re.compile(rf"{SESSION_IN_PATH}|/ref=[^/]*$|/collections/[^/]+(?=/products/.)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Link:
    host: str
    exact: str
    without_context: str
    without_category: str

    @classmethod
    def parse(cls, url: str) -> Self:
        parts = urlsplit(url)
        host = parts.netloc.rpartition("@")[2].removeprefix("www.")
        path = unquote(_PATH_NOISE.sub("", parts.path), encoding="latin-1").rstrip("/")
        path += f"#{parts.fragment}" if parts.fragment.startswith("!") else ""
        query, own_query = _queries(parts.query) if parts.query else ("", "")
        *folders, last = path.split("/")
        short = "/".join([host, *filter(str.isdigit, folders[-1:]), last])
        return cls(host, f"{host}{path}?{query}", f"{host}{path}?{own_query}", f"{short}?{own_query}")


def _queries(query: str) -> tuple[str, str]:
    """Without tracking, and without the context too."""
    pairs = sorted(parse_qsl(query, keep_blank_values=True, encoding="latin-1"))
    kept = {urlencode([pair]): pair[0] for pair in pairs if not _TRACKING.fullmatch(pair[0])}
    return "&".join(kept), "&".join(text for text, name in kept.items() if not _CONTEXT.fullmatch(name))


def site_of(url: str) -> str:
    return host_of(url).removeprefix("www.").rstrip(".")
