"""Processes that do the analysis, so that it never runs on the event loop and a stuck page can be stopped."""
