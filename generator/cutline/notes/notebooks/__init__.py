"""Notebooks as notes, and the code cells and outputs of any note."""
