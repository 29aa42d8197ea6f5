"""A project's sources: its settings and files, and its pages with their links resolved."""
