"""The deal store: products, their prices over time, search and the feed of changes."""
