"""Pages that stand in for the one that was asked for."""

from dealsift_core.page import Page
from dealsift_core.records import Obstacle


def find_obstacle(page: Page) -> Obstacle | None:
    return Obstacle.SCRIPT_SHELL if page.scripts and not page.outline.text and not page.markup.products else None
