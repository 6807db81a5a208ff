"""What links say of the visit and not of the page: session ids, which make one page look like many, and currencies."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set

from dealsift.links import SESSION_IN_PATH, SESSION_NAME
from dealsift.links import Link as Spelling

_IN_PATH = re.compile(SESSION_IN_PATH, re.I)
# A short or numeric `sid` or `s` is as often a section's or a product's number.
_PARAMETER = re.compile(rf"(?:{SESSION_NAME})=.*|(?:sid|sess|session)=(?!\d{{1,15}}$).{{8,}}|s=[\da-f]{{24,}}", re.I)
_TOKEN = re.compile(r"[^=]+=(?=.*\d)(?=.*[a-zA-Z])[a-zA-Z\d]{16,}")
_CURRENCY = re.compile(r"[\w-]*currency[\w-]*=.*|(?:curr?|ccy|devise|mon?eda|[vw]aluta|waehrung)=[a-z]{3}", re.I)
_PATHS_THAT_SHARE_A_SESSION = 3


def page_tokens(hrefs: Iterable[str], page_url: str) -> frozenset[str]:
    """The parameters to leave out of a page's links.

    These are any whose random value it hangs on its links, wherever those lead, and any that would switch to another
    currency, which a shop keeps for the rest of the visit.
    """
    paths = defaultdict(set)
    switches: set[str] = set()
    for href in hrefs:
        if "?" in href:
            path, _, query = href.partition("#")[0].partition("?")
            for parameter in filter(_TOKEN.fullmatch, query.split("&")):
                paths[parameter].add(path)
            switches.update(filter(_CURRENCY.fullmatch, query.split("&")))
    sessions = (each for each, shared in paths.items() if len(shared) >= _PATHS_THAT_SHARE_A_SESSION)
    return frozenset(switches).difference(page_url.partition("?")[2].split("&")).union(sessions)


def without_session(url: str, tokens: Set[str] = frozenset()) -> str:
    address, mark, fragment = url.partition("#")
    path, _, query = address.partition("?")
    kept = query and "&".join(each for each in query.split("&") if not (each in tokens or _PARAMETER.fullmatch(each)))
    return f"{_IN_PATH.sub('', path)}{'?' if kept else ''}{kept}{mark}{fragment}"


def page_key(url: str) -> str:
    return Spelling.parse(url).exact


def product_address(url: str) -> str:
    return Spelling.parse(url).without_context
