"""What background work keeps: live workers, each host's pace, and crawls."""
