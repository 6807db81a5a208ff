"""Splits a page into one block per product."""
