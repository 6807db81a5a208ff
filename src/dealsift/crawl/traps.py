"""Links that never end, or that lead to no page."""

import re
from collections import Counter

_LONGEST_URL = 2000
_MOST_SEGMENTS = 15
_MOST_REPEATS = 3
_FILE = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|css|js|json|xml|rss|atom|pdf|docx?|xlsx?|pptx?|csv|txt|ics|zip|gz"
    r"|rar|7z|tar|exe|dmg|apk|iso|mp[34]|m4[av]|mov|avi|webm|wav|ogg|woff2?|ttf|epub)$",
    re.IGNORECASE,
)
_DATE = re.compile(r"[/=](?:19|20)\d\d[-/](?:0?[1-9]|1[0-2])(?:[-/]\d\d?)?/?(?:$|[&?])|[?&](?:month|date|day|week)=")
_PAGING = re.compile(r"p|pg|paged?|page_?(?:no|nr|num|number|index)|pagen_\d|seite|pagina|start|offset", re.I)
_VIEW = re.compile(
    r"(?:product_list_)?(?:sort|order|dir$|limit|mode$).*|.*(?:filter|facet|refine|price).*|per_?page|page_?size"
    r"|display|layout|colou?r|size|currency|lang|language|pref[nv]\d",
    re.IGNORECASE,
)


def is_dead_end(url: str) -> bool:
    """A file, or what a wrong relative link makes when it is followed again and again."""
    path = url.partition("?")[0]
    segments = path.split("/")[3:]
    if len(url) > _LONGEST_URL or len(segments) > _MOST_SEGMENTS or (segments[0] and _FILE.search(path)):
        return True
    return len(segments) > _MOST_REPEATS and max(Counter(segments).values()) > _MOST_REPEATS


def variation(url: str, listing_url: str | None) -> str | None:
    """What the link varies, if it is a calendar's or shows a listing in another way. `listing_url` is its page's."""
    if _DATE.search(url):
        return "date"
    path, _, query = url.partition("?")
    names = _names(query)
    if view := next(filter(_VIEW.fullmatch, names), None):
        return view
    if listing_url is None:
        return None
    own_path, _, own_query = listing_url.partition("?")
    if path == own_path:
        own = _names(own_query)
        # A link that drops a parameter, or only changes one, may well lead to another category.
        added = Counter(names) - Counter(own) if set(own) <= set(names) else ()
        return next(iter(added), None)
    return None


def narrows(url: str, listing_url: str) -> bool:
    """Whether the link goes further down from its listing's path: a subcategory, or a filter written as one."""
    own = listing_url.partition("?")[0].rstrip("/")
    return own.count("/") > 2 and url.startswith(own + "/")


def _names(query: str) -> list[str]:
    names = (each.partition("=")[0][:40] for each in query.split("&") if each)
    return [name for name in names if not _PAGING.fullmatch(name)]
