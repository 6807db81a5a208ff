"""Reads the price and the other fields of a product."""
