"""The many spellings of a product's link, reduced to what names the product."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from dealsift_core.urls import host_of

# Campaigns, clicks and sessions: these never say which product is meant.
_TRACKING = re.compile(
    r"(utm|pk|mtm|mc|pd_rd|pf_rd|itm|hsa)_.*|.*clid|[gw]braid|gad_.*|srsltid|_(ga|gl|pos|sid|ss|psq|fid|v)|spm|scm"
    r"|pr_(prod_strat|rec_id|rec_pid|ref_pid|seq)|ref_|referr?er|aff(iliate)?_?id|queryid|.*sess(ion)?_?id"
    r"|oscsid|zenid|cfid|cftoken|force_sid",
    re.IGNORECASE,
)
# These mostly say how the visitor came, but on some sites they name the product.
_CONTEXT = re.compile(
    r"q|s|query|search.*|keywords?|term|c?path|cat(egory)?_?(id)?|cgid|collection|manufacturer_id|page|start|offset"
    r"|limit|sort.*|order.*|pos(ition)?|rank|index|from|source|src|ref|tag|list|sid|session|token|qid|sr",
    re.IGNORECASE,
)
_PATH_NOISE = re.compile(
    r";\w*sess\w*=[^/]*|/\(S\(\w+\)\)|/ref=[^/]*$|/collections/[^/]+(?=/products/.)", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Link:
    host: str
    path: str
    parameters: tuple[tuple[str, str], ...]

    @classmethod
    def parse(cls, url: str) -> Self:
        parts = urlsplit(url)
        pairs = parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1")
        path = unquote(_PATH_NOISE.sub("", parts.path), encoding="latin-1").rstrip("/")
        route = f"#{parts.fragment}" if parts.fragment.startswith("!") else ""
        host = parts.netloc.rpartition("@")[2].removeprefix("www.")
        return cls(host, path + route, tuple(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0]))))

    @property
    def exact(self) -> str:
        return f"{self.host}{self.path}?{urlencode(self.parameters)}"

    @property
    def without_context(self) -> str:
        return f"{self.host}{self.path}?{self._own_query}"

    @property
    def without_category(self) -> str:
        *folders, last = self.path.split("/")
        return "/".join([self.host, *filter(str.isdigit, folders[-1:]), f"{last}?{self._own_query}"])

    @property
    def _own_query(self) -> str:
        return urlencode([pair for pair in self.parameters if not _CONTEXT.fullmatch(pair[0])])


def site_of(url: str) -> str:
    return host_of(url).removeprefix("www.").rstrip(".")
