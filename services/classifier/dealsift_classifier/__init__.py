"""Tells deal from no-deal, for pages and for blocks."""
