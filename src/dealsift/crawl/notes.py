"""Saying why a site gave nothing, or not everything."""

from collections.abc import Iterator

from dealsift.crawl.options import CrawlOptions
from dealsift.crawl.site import SiteCrawl
from dealsift.wording import counted
from dealsift_core.records import Obstacle

_OBSTACLES = {
    Obstacle.BLOCKED: "refused the crawler",
    Obstacle.BOT_CHECK: "asked for a bot check",
    Obstacle.SCRIPT_SHELL: "needed JavaScript, which the crawler does not run",
    Obstacle.NOT_FOUND: "said that there is no such page",
}


def why_nothing(site: SiteCrawl, options: CrawlOptions) -> str:
    health = site.health
    if health.seed_failure and not health.pages_read:
        return health.seed_failure.message
    reasons = [f"nothing was on offer in the {counted(health.pages_read, 'page')} read"]
    reasons += [f"{counted(count, 'page')} {_OBSTACLES[obstacle]}" for obstacle, count in health.obstacles.items()]
    if health.disallowed:
        reasons.append(f"robots.txt disallows {counted(health.disallowed, 'link')}")
    if too_deep := sum(site.rules.is_too_deep(link.depth) for link in site.frontier.waiting_links()):
        reasons.append(f"{counted(too_deep, 'link')} lay beyond the depth limit of {options.max_depth}")
    if site.rules.is_out_of_patience and len(site.frontier):
        reasons.append(f"it was left after {options.patience} fruitless pages in a row")
    return "; ".join(reasons)


def losses(site: SiteCrawl) -> Iterator[str]:
    """What may have cost products."""
    health = site.health
    if health.given_up:
        yield f"it was given up: {health.given_up.message}"
    elif health.lost_pages and health.pages_read:
        yield f"{counted(health.lost_pages, 'page')} failed at every try"
    refused = health.obstacles[Obstacle.BLOCKED] + health.obstacles[Obstacle.BOT_CHECK] + health.refused_pages
    if refused and health.pages_read:
        yield f"it refused the crawler {counted(refused, 'page')}"
    if site.frontier.overflowed:
        yield "it has more links than the crawl can hold; a higher page limit holds more"
