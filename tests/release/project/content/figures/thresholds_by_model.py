"""A module that a figure imports from beside it."""

THRESHOLDS = {"small": [1, 2, 3], "large": [1, 1.5, 2, 2.5, 3]}
