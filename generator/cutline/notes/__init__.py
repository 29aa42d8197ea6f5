"""Markdown to `Note`. `model` is light to import; `reader` brings in the parser."""
