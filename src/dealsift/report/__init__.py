"""A picture of how a page was split, as one HTML file that runs and loads nothing."""

from dealsift.report.render import render_report

__all__ = ["render_report"]
