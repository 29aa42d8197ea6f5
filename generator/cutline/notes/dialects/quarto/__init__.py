"""Quarto's and Pandoc's spellings."""
