"""The rules that cut Markdown into blocks."""
