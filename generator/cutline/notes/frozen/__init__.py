"""The results that Quarto keeps in `_freeze`.

Frozen Markdown has lost the options and tags that make a cell private. So the note is always read
from its source, and only each cell's outputs and each inline value are taken from the frozen text.
"""
