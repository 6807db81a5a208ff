"""Pages for people: the API explorers and the first account."""
