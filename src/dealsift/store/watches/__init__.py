"""Watches, with their histories, kits, alerts and channels."""
