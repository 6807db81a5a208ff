"""Pages served in place of the one asked for: a refusal, a bot check, a not-found page or an empty shell."""

import re
from pathlib import Path

from dealsift_core.amounts import amounts_between
from dealsift_core.page import Page
from dealsift_core.records import Obstacle
from dealsift_core.shop_words import SHOP_WORDS
from dealsift_core.vocabulary import Matcher, Vocabulary
from dealsift_extractor.appearance import Appearance
from dealsift_extractor.neighbours import Neighbours

OBSTACLE_WORDS = Vocabulary(Path(__file__).parent / "data/obstacles.ini")

# In order of rank: a sentence says more than a name, and a bot check often says "access denied" too.
_OBSTACLES = {
    f"{obstacle}{suffix}": obstacle
    for suffix in ("", "_name")
    for obstacle in (Obstacle.BOT_CHECK, Obstacle.BLOCKED, Obstacle.NOT_FOUND)
}
_SENTENCES = frozenset(_OBSTACLES.values())
_TITLE_BREAK = re.compile(r" [-–—•·»:]+ |[|｜]")
_CHALLENGE_SCRIPT = re.compile(r"_cf_chl_opt|captcha-delivery\.com|_pxCaptcha|px-captcha|gokuProps|KPSDK|bm-verify")
_STATED_PRICE = re.compile(r"""(?:[pP]rice|amount)\w{0,20}\\?["']?\s?:\s?(?:\{|\\?["']?[^\s"',}]{0,4}[1-9])""")
_MOUNT_POINT = "#root:empty, #app:empty, #__next:empty, #__nuxt:empty, app-root:empty, [ng-view]:empty, [ui-view]:empty"
_ARTICLE_TYPES = frozenset({"article", "newsarticle", "blogposting", "techarticle", "qapage", "discussionforumposting"})

# Lengths of text, in characters.
_LONGEST_HEADLINE = 160
_BLANK_PAGE = 40
_FRAME_ONLY = 300
_BARE_PAGE = 700
_PARAGRAPH = 120
_PROSE = 900
_AFTER_HEADLINE = 3000
_BUY_BOX = 600


def find_obstacle(page: Page) -> Obstacle | None:
    """What the page looks like, if it does not look like the page that was asked for."""
    outline = page.outline
    is_bare = len(outline.text) < _BARE_PAGE and not page.amounts
    # So little text tells little of its language.
    matcher = OBSTACLE_WORDS.matcher(_every_language() if is_bare else page.locale.languages)
    headings = _headings(page)
    by_heading = {node: said for node in headings if (said := _announced(matcher, outline.text_of(node)))}
    if by_heading:
        hider = Appearance(page).hider
        by_heading = {node: said for node, said in by_heading.items() if is_bare or hider(node) is None}
    titled = (_announced(matcher, part) for part in _TITLE_BREAK.split(page.title[:_LONGEST_HEADLINE]))
    said = set[str]().union(*by_heading.values(), *titled)
    if is_bare and not outline.tagged("article"):
        said |= matcher.meanings(outline.text) & _SENTENCES | _announced(matcher, outline.text.partition("\n")[0])
    if obstacle := next((obstacle for meaning, obstacle in _OBSTACLES.items() if meaning in said), None):
        is_real = _is_article(page, next(iter([*by_heading, *headings, 0]))) or _sells(page, headings)
        return None if is_real else obstacle
    return _wordless_obstacle(page) if is_bare and len(outline.text) < _FRAME_ONLY else None


def _headings(page: Page) -> list[int]:
    """The main headings; also the next level's, where the main one is empty or may be the shop's logo."""
    outline = page.outline
    headings = outline.tagged("h1")[:3]
    if all(not outline.text_length(node) or outline.tagged("a", node) for node in headings):
        return [*headings, *outline.tagged("h2")[:3]]
    return headings


def _every_language() -> frozenset[str]:
    return frozenset(OBSTACLE_WORDS.lists["not_found"])


def _announced(matcher: Matcher, headline: str) -> set[str]:
    """The obstacles that a headline speaks of, or names and says no more: "404 Not Found T-Shirt" announces none."""
    if len(headline) > _LONGEST_HEADLINE or not (mentions := list(matcher.mentions(headline))):
        return set()
    meanings = {meaning for mention in mentions for meaning in mention.meanings}
    matched = "".join(headline[mention.start : mention.stop] for mention in mentions)
    is_all_said = sum(map(str.isalnum, matched)) == sum(map(str.isalnum, headline))
    return meanings.intersection(_OBSTACLES if is_all_said else _SENTENCES)


def _declares_a_price(page: Page) -> bool:
    return any(offer.price for product in page.markup.products if not product.in_list for offer in product.offers)


def _sells(page: Page, headings: list[int]) -> bool:
    """Whether the headline is a product's. A not-found page may show prices too, but only in banners and cards."""
    headlines = " ".join([page.title, *map(page.outline.text_of, headings)])
    if any(product.name and product.name in headlines and product.offers for product in page.markup.products):
        return True
    return any(_has_buy_box(page, heading) for heading in headings or [0])


def _has_buy_box(page: Page, heading: int) -> bool:
    outline = page.outline
    start = outline.stops[heading] if heading else 0
    neighbours = Neighbours(page, heading or None)
    amounts = (amount for amount in amounts_between(page.amounts, start, start + _BUY_BOX) if amount.value)
    if all(neighbours.holds(outline.owner_at(amount.start)) for amount in amounts):
        return False
    mentions = SHOP_WORDS.matcher(page.locale.languages).mentions(outline.text[start : start + 2 * _BUY_BOX])
    return any(not neighbours.holds(outline.owner_at(start + mention.start)) for mention in mentions)


def _is_article(page: Page, heading: int) -> bool:
    outline = page.outline
    start = outline.starts[heading]
    prose = sum(
        len(line) for line in outline.text[start : start + _AFTER_HEADLINE].split("\n") if len(line) > _PARAGRAPH
    )
    is_declared = page.markup.types & _ARTICLE_TYPES or any(
        outline.tags[n] == "article" for n in outline.lineage(heading)
    )
    return prose > (_PROSE // 3 if is_declared else _PROSE)


def _wordless_obstacle(page: Page) -> Obstacle | None:
    """A page that leaves everything to its scripts. One whose markup or state holds a price can still be read."""
    scripts = [text for _, text in page.scripts]
    if _declares_a_price(page) or any(map(_STATED_PRICE.search, scripts)):
        return None
    if any(map(_CHALLENGE_SCRIPT.search, scripts)) or page.document.select_one(
        "#px-captcha, iframe[src*='captcha'][src*='delivery'], iframe[src*='_Incapsula_Resource']"
    ):
        return Obstacle.BOT_CHECK
    if page.document.select_one("script:not([type*=json])") is None:
        return None
    outline = page.outline
    is_blank = len(outline.text) < _BLANK_PAGE and not outline.select("h1, img, form")
    asks_for_scripts = "javascript" in outline.text.lower() and not outline.select("form, article")
    return Obstacle.SCRIPT_SHELL if is_blank or asks_for_scripts or outline.select(_MOUNT_POINT) else None
