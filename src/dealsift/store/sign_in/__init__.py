"""Passwords, the throttle on guessing them, and the sessions that they open."""
