"""The rules for what stands inside a paragraph."""
