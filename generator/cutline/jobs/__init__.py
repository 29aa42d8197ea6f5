"""Slow work: its cache, its child processes, and the record of what it read."""
