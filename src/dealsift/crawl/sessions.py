"""Session ids in links, which make one page look like endlessly many."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set

from dealsift.links import Link as Spelling

_IN_PATH = re.compile(r";\w*sess\w*=[^/?]*|/\(S\(\w+\)\)|/(?:sid|sess(?:ion)?(?:_?id)?)[/=-](?=\w*\d)\w{16,}", re.I)
# A short `sid` or `s` is as often a section's number.
_PARAMETER = re.compile(
    r"(?:\w*sess(?:ion)?_?id|oscsid|zenid|cfid|cftoken|force_sid)=.*|(?:sid|sess|session)=.{8,}|s=[\da-f]{24,}", re.I
)
_TOKEN = re.compile(r"[^=]+=(?=.*\d)(?=.*[a-zA-Z])[a-zA-Z\d]{16,}")
_PATHS_THAT_SHARE_A_SESSION = 3


def page_tokens(hrefs: Iterable[str]) -> frozenset[str]:
    """Parameters of any name whose random value a page hangs on its links, wherever those lead."""
    paths = defaultdict(set)
    for href in hrefs:
        if "?" in href:
            path, _, query = href.partition("#")[0].partition("?")
            for parameter in filter(_TOKEN.fullmatch, query.split("&")):
                paths[parameter].add(path)
    return frozenset(each for each, shared in paths.items() if len(shared) >= _PATHS_THAT_SHARE_A_SESSION)


def without_session(url: str, tokens: Set[str] = frozenset()) -> str:
    address, mark, fragment = url.partition("#")
    path, _, query = address.partition("?")
    kept = query and "&".join(each for each in query.split("&") if not (each in tokens or _PARAMETER.fullmatch(each)))
    return f"{_IN_PATH.sub('', path)}{'?' if kept else ''}{kept}{mark}{fragment}"


def page_key(url: str) -> str:
    return Spelling.parse(url).exact


def product_address(url: str) -> str:
    return Spelling.parse(url).without_context
