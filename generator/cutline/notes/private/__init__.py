"""How readers mark what is private, and the one pass that removes it."""
